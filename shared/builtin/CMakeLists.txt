tutti_module(HOT music/synth COLD . PUBLIC tutti_packed)
