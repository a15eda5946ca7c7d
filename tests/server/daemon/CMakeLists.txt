tutti_tests(tutti_daemon nlohmann_json::nlohmann_json)
add_dependencies(daemon_tests tutti-server tuttictl)
