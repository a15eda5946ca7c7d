find_package(SFML 2.5 REQUIRED COMPONENTS audio)
pkg_check_modules(sound REQUIRED IMPORTED_TARGET GLOBAL sndfile openal)
tutti_module(PUBLIC tutti_sim PRIVATE tutti_level_io sfml-audio PkgConfig::sound)
