tutti_module(PUBLIC tutti_levels)
