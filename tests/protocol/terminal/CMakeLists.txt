tutti_tests(tutti_terminal)
