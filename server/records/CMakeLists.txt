find_package(SQLite3 REQUIRED)
tutti_module(COLD . PUBLIC tutti_address tutti_messages tutti_level_io tutti_replay PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json)
