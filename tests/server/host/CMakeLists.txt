tutti_tests(tutti_host nlohmann_json::nlohmann_json)
add_dependencies(host_tests tutti-server tuttictl)
