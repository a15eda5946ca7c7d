# Each NAME_bench.cpp is a program with its own main, and `./run bench` runs them all.
find_package(benchmark REQUIRED)
file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS benchmarks)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE tutti_support benchmark::benchmark)
endforeach()

target_link_libraries(network_bench PRIVATE tutti_netsim)
target_link_libraries(server_bench PRIVATE tutti_link)
add_dependencies(server_bench tutti-server)
target_link_libraries(load_bench PRIVATE tutti_level_io)
