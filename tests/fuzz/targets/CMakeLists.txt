tutti_module(COLD . PUBLIC tutti_netsim PRIVATE tutti_selftest tutti_daemon tutti_records tutti_support PkgConfig::zstd)
