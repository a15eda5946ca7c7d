tutti_tests(tutti_records)
