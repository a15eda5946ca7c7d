pkg_check_modules(web REQUIRED IMPORTED_TARGET libmicrohttpd libcurl zlib libbrotlidec)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
tutti_module(COLD api/page_files .
  PUBLIC tutti_host
  PRIVATE PkgConfig::web PkgConfig::prometheus nlohmann_json::nlohmann_json)
target_compile_definitions(tutti_http PRIVATE ZLIB_CONST)
tutti_embed(api/openapi.json)

# Each file of the page becomes an entry of a table.
file(GLOB_RECURSE page CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page
  page/*.html page/*.css page/*.js page/*.svg)
set(entries)
foreach(name IN LISTS page)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
  file(READ page/${name} content)
  string(APPEND entries "{\"${name}\", R\"embedded(${content})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/server/http/page_files.inc CONTENT "@entries@" @ONLY)
