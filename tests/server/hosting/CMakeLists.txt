tutti_tests(tutti_hosting nlohmann_json::nlohmann_json)
