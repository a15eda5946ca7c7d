tutti_module(PUBLIC tutti_core)
