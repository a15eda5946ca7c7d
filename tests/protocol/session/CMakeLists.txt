tutti_tests(tutti_netsim)
