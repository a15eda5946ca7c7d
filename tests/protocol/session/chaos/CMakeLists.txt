tutti_tests(tutti_netsim)
# A program of its own, and optimised: unoptimised inline functions would halve the seeds a second.
target_compile_options(chaos_tests PRIVATE -O2)
set_target_properties(chaos_tests PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
