tutti_tests(tutti_netsim tutti_levels)
add_subdirectory(chaos)
