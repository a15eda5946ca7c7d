tutti_module(PUBLIC tutti_sim)
