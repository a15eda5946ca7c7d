tutti_tests(nlohmann_json::nlohmann_json tutti_level_io tutti_records)
add_dependencies(ctl_tests tuttictl)
