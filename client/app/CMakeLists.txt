pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
tutti_module(COLD .
  PUBLIC tutti_export tutti_studio
  PRIVATE sfml-graphics PkgConfig::stb
  EXCLUDE main.cpp)
target_compile_definitions(tutti_app PRIVATE TUTTI_SYSTEM="${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}")
tutti_program(tutti)
set_target_properties(tutti PROPERTIES WIN32_EXECUTABLE ON) # It then opens no console.
