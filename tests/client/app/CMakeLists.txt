tutti_tests(tutti_link sfml-graphics nlohmann_json::nlohmann_json)
add_dependencies(app_tests tutti tutti-server tuttictl)
