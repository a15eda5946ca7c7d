find_package(OpenGL REQUIRED)
pkg_check_modules(studio_gui REQUIRED IMPORTED_TARGET GLOBAL imgui fontconfig)
tutti_module(
  PUBLIC tutti_screens
  PRIVATE tutti_levels sfml-graphics PkgConfig::studio_gui OpenGL::GL ${CMAKE_DL_LIBS})
