# Only Clang has libFuzzer, so other builds merely compile this, for the linter's sake.
add_library(fuzz_driver OBJECT EXCLUDE_FROM_ALL entry.cpp mutations.cpp)
target_link_libraries(fuzz_driver PUBLIC tutti_targets nlohmann_json::nlohmann_json)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  # The fuzzer must not take its own JSON library's branches for progress.
  target_compile_options(fuzz_driver PRIVATE -fno-sanitize=all)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_driver -fsanitize=fuzzer)
endif()
