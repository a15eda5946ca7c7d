tutti_tests(tutti_screens tutti_level_io sfml-graphics)
