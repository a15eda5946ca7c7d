tutti_tests(tutti_render tutti_level_io sfml-graphics)
