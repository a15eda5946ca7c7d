tutti_module(COLD records/ .
  PUBLIC tutti_selftest tutti_link tutti_records
  PRIVATE nlohmann_json::nlohmann_json
  EXCLUDE main.cpp)
tutti_embed(${PROJECT_SOURCE_DIR}/docs/level.schema.json levels/starter_level.json)
tutti_program(tuttictl)
