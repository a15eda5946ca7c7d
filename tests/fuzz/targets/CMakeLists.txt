tutti_module(PUBLIC tutti_netsim PRIVATE tutti_selftest tutti_hosting tutti_store PkgConfig::zstd)
target_compile_options(tutti_targets PRIVATE -O0)
