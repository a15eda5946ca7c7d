tutti_tests(tutti_store)
