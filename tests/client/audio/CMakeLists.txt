tutti_tests(tutti_audio PkgConfig::sound)
