find_package(SQLite3 REQUIRED)
tutti_module(PUBLIC tutti_level_io tutti_replay tutti_link PRIVATE SQLite::SQLite3)
