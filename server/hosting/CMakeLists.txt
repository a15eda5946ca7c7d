find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)
tutti_module(
  PUBLIC tutti_link
  PRIVATE tutti_store tutti_levels nlohmann_json::nlohmann_json spdlog::spdlog
    tomlplusplus::tomlplusplus Threads::Threads)
