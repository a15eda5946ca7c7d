find_package(GTest REQUIRED)
include(GoogleTest)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# These load a graphics driver, whose own faults and leaks a sanitizer would report.
set(window_tests "app|render|ui")
add_custom_target(windowless_tests)

tutti_precompile(test_headers <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp>)
target_link_libraries(test_headers PRIVATE GTest::gmock nlohmann_json::nlohmann_json)
target_compile_options(test_headers PRIVATE -O0)

# Makes the calling folder the test program <folder>_tests, from all but its `unwanted_sources`.
function(tutti_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp linux/*.cpp windows/*.cpp)
  list(FILTER sources EXCLUDE REGEX "^(${TUTTI_OTHER_PLATFORMS})/")
  list(REMOVE_ITEM sources "" ${unwanted_sources})
  add_executable(${name}_tests)
  tutti_add_unit(${name}_tests ${name} "LANGUAGE;CXX" ${sources})
  target_precompile_headers(${name}_tests REUSE_FROM test_headers)
  target_link_libraries(${name}_tests PRIVATE tutti_support GTest::gmock_main ${ARGN})
  if(WIN32)
    target_link_libraries(${name}_tests PRIVATE windows_resources)
  endif()
  # Test bodies only drive the optimised libraries, and compile three times faster this way.
  target_compile_options(${name}_tests PRIVATE -O0)
  if(NOT name MATCHES "^(${window_tests})$")
    add_dependencies(windowless_tests ${name}_tests)
  elseif(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    return()
  endif()
  if(WIN32)
    return() # `./run wine` runs them.
  endif()
  # Matches on real sockets run against the clock, and a test beside them could starve them.
  string(REGEX MATCH "^(e2e|app)$" alone ${name})
  string(COMPARE NOTEQUAL "${alone}" "" alone)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_PREFIX ${name}.
    PROPERTIES TIMEOUT 300 LABELS ${name} RUN_SERIAL ${alone})
endfunction()

set(folders support ${TUTTI_MODULES} determinism compatibility fuzz e2e web bench)
if(TUTTI_CLIENT)
  list(APPEND folders windows)
endif()
if(WIN32)
  list(FILTER folders INCLUDE REGEX "^(support|shared/|protocol/|determinism)")
endif()
foreach(folder IN LISTS folders)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
