pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
tutti_module(COLD .
  PUBLIC tutti_export tutti_studio
  PRIVATE sfml-graphics PkgConfig::stb
  EXCLUDE main.cpp)
tutti_program(tutti)
