pkg_check_modules(level_media REQUIRED IMPORTED_TARGET
  libarchive sndfile libmpg123 ogg stb libutf8proc)
tutti_module(PUBLIC tutti_level PRIVATE nlohmann_json::nlohmann_json PkgConfig::level_media)
