add_subdirectory(targets)
add_subdirectory(driver)
tutti_tests(tutti_targets)
