find_package(SFML 2.5 REQUIRED COMPONENTS graphics GLOBAL)
tutti_module(COLD . PUBLIC tutti_sim PRIVATE sfml-window)
