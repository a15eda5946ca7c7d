tutti_tests(tutti_community nlohmann_json::nlohmann_json)
add_dependencies(community_tests tutti-server tuttictl)
