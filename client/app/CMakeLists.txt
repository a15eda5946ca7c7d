pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
tutti_module(
  PUBLIC tutti_screens tutti_studio tutti_levels tutti_link tutti_hosting tutti_terminal
  PRIVATE tutti_audio sfml-graphics PkgConfig::stb
  EXCLUDE main.cpp)
add_executable(tutti main.cpp)
target_link_libraries(tutti PRIVATE tutti_app)
