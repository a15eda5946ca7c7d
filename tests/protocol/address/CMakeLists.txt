tutti_tests(tutti_address)
