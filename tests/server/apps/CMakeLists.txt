tutti_tests(nlohmann_json::nlohmann_json)
add_dependencies(apps_tests tuttictl)
