tutti_module(COLD centre/ . PUBLIC tutti_http PRIVATE nlohmann_json::nlohmann_json)
