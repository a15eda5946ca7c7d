find_package(OpenGL REQUIRED)
find_package(X11 REQUIRED)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET raqm freetype2 fontconfig libutf8proc)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
tutti_module(
  PUBLIC tutti_sim
  PRIVATE sfml-graphics OpenGL::GL X11::X11 PkgConfig::fonts PkgConfig::stb)
