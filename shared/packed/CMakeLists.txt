tutti_module(PUBLIC tutti_level)
