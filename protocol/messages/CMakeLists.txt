tutti_module(PUBLIC tutti_replay)
