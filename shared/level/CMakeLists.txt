tutti_module(PUBLIC tutti_math)
