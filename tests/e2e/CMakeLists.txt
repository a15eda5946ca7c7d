tutti_tests(tutti_builtin tutti_link tutti_netsim tutti_records nlohmann_json::nlohmann_json)
add_dependencies(e2e_tests tutti-server tuttictl)
