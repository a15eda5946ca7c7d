pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
find_library(NATPMP_LIBRARY natpmp REQUIRED)
tutti_module(COLD . PUBLIC tutti_profile PRIVATE PkgConfig::miniupnpc ${NATPMP_LIBRARY})
