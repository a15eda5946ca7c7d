tutti_module(COLD state/ parts/ online/ . PUBLIC tutti_audio tutti_reach tutti_host PRIVATE sfml-graphics)
