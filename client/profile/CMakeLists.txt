tutti_module(COLD . PUBLIC tutti_ui tutti_link PRIVATE sfml-graphics)
