tutti_module(PUBLIC tutti_sim tutti_bot tutti_level_io
  PRIVATE PkgConfig::zstd nlohmann_json::nlohmann_json)
