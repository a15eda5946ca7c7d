tutti_module(PUBLIC tutti_sim tutti_bot PRIVATE PkgConfig::zstd)
