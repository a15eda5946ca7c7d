tutti_module(PUBLIC tutti_render tutti_level_io PRIVATE sfml-graphics PkgConfig::stb EXCLUDE main.cpp)
add_executable(tutti main.cpp)
target_link_libraries(tutti PRIVATE tutti_app)
