pkg_check_modules(test_media REQUIRED IMPORTED_TARGET libarchive sndfile)
tutti_tests(tutti_level_io tutti_sim PkgConfig::test_media)
