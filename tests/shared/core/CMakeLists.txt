tutti_tests(tutti_core)
