tutti_tests(tutti_screens tutti_levels sfml-graphics)
