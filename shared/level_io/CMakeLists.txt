tutti_module(PUBLIC tutti_level PRIVATE nlohmann_json::nlohmann_json)
