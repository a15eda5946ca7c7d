pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
tutti_module(PUBLIC tutti_level PRIVATE PkgConfig::hwy PkgConfig::xxhash)
# It includes itself once for each instruction set, so it is compiled, and linted, on its own.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "HWY_TARGET_INCLUDE=\"shared/timeline/kernels.cpp\"")
