tutti_module(HOT "text/(parse|json_document|strict_text)" "text/(fields|read)" COLD .
  PUBLIC tutti_level tutti_system PRIVATE nlohmann_json::nlohmann_json)
