tutti_tests(tutti_level_io)
