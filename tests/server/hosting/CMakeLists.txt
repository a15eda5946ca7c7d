tutti_tests(tutti_hosting nlohmann_json::nlohmann_json)
add_dependencies(hosting_tests tutti-server tuttictl)
