tutti_module(PUBLIC tutti_netsim PRIVATE tutti_selftest tutti_http tutti_store tutti_support PkgConfig::zstd)
target_compile_options(tutti_targets PRIVATE -O0)
