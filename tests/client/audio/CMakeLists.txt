tutti_tests(tutti_audio tutti_level_io PkgConfig::sound)
