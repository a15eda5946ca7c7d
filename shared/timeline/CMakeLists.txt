tutti_module(PUBLIC tutti_level PRIVATE PkgConfig::xxhash)
