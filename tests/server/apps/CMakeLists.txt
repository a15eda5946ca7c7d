tutti_tests(nlohmann_json::nlohmann_json tutti_levels tutti_store)
add_dependencies(apps_tests tuttictl)
