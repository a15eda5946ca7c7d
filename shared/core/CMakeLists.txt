pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
tutti_module(
  PUBLIC fmt::fmt
  PRIVATE OpenSSL::Crypto PkgConfig::xxhash PkgConfig::zstd PkgConfig::utf8proc)
target_compile_definitions(tutti_core PRIVATE TUTTI_VERSION="${PROJECT_VERSION}")
