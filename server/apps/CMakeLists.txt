file(GLOB tuttictl_sources CONFIGURE_DEPENDS tuttictl/*.cpp)
add_executable(tuttictl ${tuttictl_sources})
target_link_libraries(tuttictl PRIVATE
  tutti_selftest tutti_terminal tutti_link tutti_store
  nlohmann_json::nlohmann_json Threads::Threads)

tutti_embed(${PROJECT_SOURCE_DIR}/docs/level.schema.json tuttictl/starter_level.json)

add_executable(tutti-server tutti_server/main.cpp)
target_link_libraries(tutti-server PRIVATE tutti_http tutti_terminal)
