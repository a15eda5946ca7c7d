tutti_module(COLD packed_write PUBLIC tutti_level)
