tutti_module(COLD . PUBLIC tutti_screens PRIVATE sfml-graphics)
