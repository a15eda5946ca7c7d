pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
tutti_module(
  PUBLIC tutti_hosting tutti_store
  PRIVATE PkgConfig::httplib PkgConfig::prometheus nlohmann_json::nlohmann_json OpenSSL::SSL
    Threads::Threads)

# The server carries these files, each as a string literal in <generated>/server/http/NAME.inc.
foreach(file IN ITEMS page/index.html page/page.css page/page.js page/icon.svg api/openapi.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} content)
  cmake_path(GET file FILENAME name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/server/http/${name}.inc
    CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
endforeach()
