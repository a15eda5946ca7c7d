find_package(OpenGL REQUIRED)
find_package(X11 REQUIRED)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET raqm freetype2 fontconfig libutf8proc)
tutti_module(
  PUBLIC tutti_sim
  PRIVATE tutti_level_io sfml-graphics OpenGL::GL X11::X11 PkgConfig::fonts)
