pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
tutti_tests(tutti_http nlohmann_json::nlohmann_json PkgConfig::httplib OpenSSL::SSL)
add_dependencies(http_tests tuttictl)
