tutti_module(PUBLIC tutti_sim PRIVATE PkgConfig::zstd)
