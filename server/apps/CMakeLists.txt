file(GLOB tuttictl_sources CONFIGURE_DEPENDS tuttictl/*.cpp)
add_executable(tuttictl ${tuttictl_sources})
target_link_libraries(tuttictl PRIVATE
  tutti_terminal tutti_link tutti_store nlohmann_json::nlohmann_json Threads::Threads)

# tuttictl carries these files, each as a string literal in <generated>/server/apps/NAME.inc.
foreach(file IN ITEMS docs/level.schema.json server/apps/tuttictl/starter_level.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
  file(READ ${PROJECT_SOURCE_DIR}/${file} content)
  cmake_path(GET file FILENAME name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/server/apps/${name}.inc
    CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
endforeach()

add_executable(tutti-server tutti_server/main.cpp)
target_link_libraries(tutti-server PRIVATE tutti_http)
