file(GLOB tuttictl_sources CONFIGURE_DEPENDS tuttictl/*.cpp)
add_executable(tuttictl ${tuttictl_sources})
foreach(name core level level_io timeline sim bot replay levels link store)
  target_link_libraries(tuttictl PRIVATE $<TARGET_NAME_IF_EXISTS:tutti_${name}>)
endforeach()
target_link_libraries(tuttictl PRIVATE nlohmann_json::nlohmann_json)

add_executable(tutti-server tutti_server/main.cpp)
target_link_libraries(tutti-server PRIVATE tutti_hosting)
