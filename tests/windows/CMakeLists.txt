# It runs on Linux and needs Wine and the Windows build, so only `./run wine` builds and runs it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(windows_tests EXCLUDE_FROM_ALL ${sources})
target_link_libraries(windows_tests PRIVATE tutti_support GTest::gmock_main nlohmann_json::nlohmann_json)
target_compile_options(windows_tests PRIVATE -O0)
add_dependencies(windows_tests tutti tutti-server tuttictl)
