pkg_check_modules(web REQUIRED IMPORTED_TARGET libmicrohttpd libcurl zlib libbrotlidec)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
tutti_module(COLD .
  PUBLIC tutti_host
  PRIVATE PkgConfig::web PkgConfig::prometheus nlohmann_json::nlohmann_json)
target_compile_definitions(tutti_http PRIVATE ZLIB_CONST)
tutti_embed(page/index.html page/page.css page/page.js page/icon.svg api/openapi.json)
