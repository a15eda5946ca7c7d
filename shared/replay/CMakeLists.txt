tutti_module(COLD "report_json|desync_report"
  PUBLIC tutti_bot tutti_packed tutti_review
  PRIVATE PkgConfig::zstd nlohmann_json::nlohmann_json)
