find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)
tutti_module(
  PUBLIC tutti_link
  PRIVATE tutti_store tutti_levels spdlog::spdlog tomlplusplus::tomlplusplus Threads::Threads)
