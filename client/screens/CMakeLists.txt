tutti_module(COLD . PUBLIC tutti_audio tutti_reach tutti_host PRIVATE sfml-graphics)
