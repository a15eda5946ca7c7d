tutti_tests(tutti_profile sfml-graphics)
