find_package(OpenGL REQUIRED)
tutti_module(
  PUBLIC tutti_input tutti_audio tutti_render tutti_link tutti_hosting
  PRIVATE tutti_levels sfml-graphics OpenGL::GL)
