pkg_check_modules(level_media REQUIRED IMPORTED_TARGET
  libarchive sndfile libmpg123 ogg stb)
tutti_module(COLD import/ .
  PUBLIC tutti_builtin tutti_system
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::level_media)
