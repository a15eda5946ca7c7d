tutti_module(HOT packets COLD . PUBLIC tutti_replay)
