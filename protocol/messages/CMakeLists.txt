tutti_module(HOT packets community_codec COLD . PUBLIC tutti_address tutti_replay)
