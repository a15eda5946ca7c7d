tutti_module(COLD . PUBLIC tutti_replay PRIVATE nlohmann_json::nlohmann_json)
