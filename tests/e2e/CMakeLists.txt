tutti_tests(tutti_link tutti_store nlohmann_json::nlohmann_json)
add_dependencies(e2e_tests tutti-server tuttictl)
