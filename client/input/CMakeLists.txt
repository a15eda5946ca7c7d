find_package(SFML 2.5 REQUIRED COMPONENTS graphics GLOBAL)
find_package(X11 REQUIRED)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18)
# Xlib's macros take words that we use as names, so what includes it is compiled apart.
tutti_module(COLD linux/ . PUBLIC tutti_sim PRIVATE sfml-window X11::X11 PkgConfig::sdl2)
