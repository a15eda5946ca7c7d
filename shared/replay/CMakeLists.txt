tutti_module(HOT "playback|input_|log_|replay_writer|verify|detail/(log_order|run_observer)" COLD .
  PUBLIC tutti_bot tutti_packed tutti_review
  PRIVATE PkgConfig::zstd nlohmann_json::nlohmann_json)
