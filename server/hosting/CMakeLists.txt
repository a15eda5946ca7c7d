find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
tutti_module(
  PUBLIC tutti_link
  PRIVATE tutti_store tutti_levels nlohmann_json::nlohmann_json spdlog::spdlog
    tomlplusplus::tomlplusplus PkgConfig::httplib Threads::Threads)
target_compile_definitions(tutti_hosting PRIVATE ASIO_NO_DEPRECATED)
# Apart from the rest, so that only tutti-server links the HTTP library.
set_source_files_properties(agones.cpp agones_sidecar.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
