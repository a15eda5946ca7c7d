tutti_tests(tutti_levels tutti_bot)
