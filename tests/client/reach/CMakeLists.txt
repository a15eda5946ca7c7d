tutti_tests(tutti_reach sfml-graphics nlohmann_json::nlohmann_json)
add_dependencies(reach_tests tutti-server tuttictl)
