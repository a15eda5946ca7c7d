tutti_tests(tutti_bot tutti_level_io)
