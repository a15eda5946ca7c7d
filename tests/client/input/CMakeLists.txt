tutti_tests(tutti_input sfml-window)
