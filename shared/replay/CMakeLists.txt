tutti_module(HOT "playback|log_|verify|detail/(log_order|run_observer)" COLD .
  PUBLIC tutti_bot tutti_packed tutti_review
  PRIVATE PkgConfig::zstd nlohmann_json::nlohmann_json)
