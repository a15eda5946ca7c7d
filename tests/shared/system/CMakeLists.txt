tutti_tests(tutti_system)
