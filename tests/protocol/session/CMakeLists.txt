tutti_tests(tutti_netsim)
add_subdirectory(chaos)
