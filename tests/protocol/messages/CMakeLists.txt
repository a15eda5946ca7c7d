tutti_tests(tutti_messages)
