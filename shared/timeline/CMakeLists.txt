pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
tutti_module(HOT hazards/ simd/ . COLD "level_cost|visible_text|exact/shape_meshes"
  PUBLIC tutti_level PRIVATE PkgConfig::hwy PkgConfig::xxhash EXCLUDE simd/kernels.cpp)
# It includes itself once for each instruction set, so it is compiled, and linted, on its own.
target_sources(tutti_timeline PRIVATE simd/kernels.cpp)
set_source_files_properties(simd/kernels.cpp PROPERTIES ${TUTTI_HOT_UNIT} SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS "HWY_TARGET_INCLUDE=\"shared/timeline/simd/kernels.cpp\"")
