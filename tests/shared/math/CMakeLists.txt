tutti_tests(tutti_math)
