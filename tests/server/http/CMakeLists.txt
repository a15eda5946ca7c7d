pkg_check_modules(brotli REQUIRED IMPORTED_TARGET libbrotlienc)
tutti_tests(tutti_http nlohmann_json::nlohmann_json PkgConfig::brotli)
add_dependencies(http_tests tuttictl)
