tutti_tests(tutti_netsim tutti_level_io)
add_subdirectory(chaos)
