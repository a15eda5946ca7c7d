tutti_tests(tutti_link nlohmann_json::nlohmann_json)
add_dependencies(e2e_tests tutti-server tuttictl)
