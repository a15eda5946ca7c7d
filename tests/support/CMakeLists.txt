# The simulator is a library of its own, so that the tests of shared/ need no protocol/.
add_subdirectory(netsim)
file(GLOB netsim_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} netsim/*.cpp)
if(WIN32)
  set(linux_only lossy_proxy.cpp network_lab.cpp process.cpp running_server.cpp virtual_display.cpp)
endif()
tutti_module(COLD . PUBLIC tutti_system tutti_level EXCLUDE ${linux_only} paths.cpp ${netsim_sources})
target_sources(tutti_support PRIVATE paths.cpp)
# Only this file gets the checkout's paths, so that the others can come from another clone's cache.
set_source_files_properties(paths.cpp PROPERTIES ${TUTTI_COLD_UNIT} COMPILE_DEFINITIONS
  "TUTTI_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";TUTTI_BIN_DIR=\"${PROJECT_BINARY_DIR}/bin\"")
