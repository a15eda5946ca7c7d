find_package(OpenGL REQUIRED)
tutti_module(COLD . PUBLIC tutti_input tutti_render PRIVATE sfml-graphics OpenGL::GL)
