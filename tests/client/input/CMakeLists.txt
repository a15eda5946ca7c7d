tutti_tests(tutti_input sfml-window PkgConfig::sdl2)
