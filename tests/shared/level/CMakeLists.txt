tutti_tests(tutti_level)
