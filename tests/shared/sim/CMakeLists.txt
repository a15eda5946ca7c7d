tutti_tests(tutti_sim tutti_level_io)
