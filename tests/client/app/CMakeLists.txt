tutti_tests(tutti_link sfml-graphics nlohmann_json::nlohmann_json)

add_library(virtual_pads MODULE preload/virtual_pads.cpp)
target_link_libraries(virtual_pads PRIVATE tutti_options PkgConfig::sdl2 ${CMAKE_DL_LIBS})
set_target_properties(virtual_pads PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

add_dependencies(app_tests tutti tutti-server tuttictl virtual_pads)
