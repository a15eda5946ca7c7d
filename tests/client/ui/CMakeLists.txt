tutti_tests(tutti_screens sfml-graphics)
