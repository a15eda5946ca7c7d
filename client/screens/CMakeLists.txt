tutti_module(COLD . PUBLIC tutti_audio tutti_profile tutti_host PRIVATE sfml-graphics)
