add_executable(stagehand stagehand.cpp)
target_link_libraries(stagehand PRIVATE tutti_link tutti_records)
target_compile_options(stagehand PRIVATE -O0)

# They drive the programs of the ordinary build folder, and its viewer.
if(PROJECT_BINARY_DIR STREQUAL "${PROJECT_SOURCE_DIR}/build")
  file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME web.${name} COMMAND python3 -B ${script})
    set_tests_properties(web.${name} PROPERTIES TIMEOUT 600 LABELS web
      ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support)
  endforeach()
endif()
