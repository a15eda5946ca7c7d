cmake_minimum_required(VERSION 3.25)

# Assertions stay on in the optimised build: they guard our own bugs and cost little.
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "Flags of the optimised build")
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
# Most of a file's time goes on its headers, so a module's sources are compiled as one.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several sources as one")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "How many; 0 is all of a target's")
project(tutti VERSION 0.1.0 LANGUAGES C CXX)

option(TUTTI_CLIENT "Build the SFML client" ON)
option(TUTTI_SHARED_ONLY "Build only shared/ and the probe that compares builds" OFF)
option(TUTTI_TESTS "Build the tests and benchmarks" ON)
option(TUTTI_WERROR "Treat compiler warnings as errors" OFF)
set(TUTTI_HOT_FLAGS "" CACHE STRING "Further flags for the modules that compute on every tick")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let another clone of the same sources reuse the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_program(FLATC flatc REQUIRED)

add_library(tutti_options INTERFACE)
target_include_directories(tutti_options INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(tutti_options SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/generated)
target_compile_options(tutti_options INTERFACE
  -ffp-contract=off # A fused multiply-add rounds differently, and so changes hashes.
  -fno-math-errno   # Lets sqrt be one instruction; its result is the same.
  -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/= # Keeps the checkout's path out of the cache's keys.
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
  -Wno-missing-field-initializers # Designated initialisers leave defaults out on purpose.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> # GCC 12 sees overlaps in std::string that are not there.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> # It takes a joined source for a header.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations> # It faults GCC 12's own stable_sort.
  $<$<BOOL:${TUTTI_WERROR}>:-Werror>)

# Makes the calling folder the library tutti_<folder>, from all its sources. Each NAME.fbs in it
# becomes <generated>/<folder's path>/NAME_generated.h.
function(tutti_module)
  cmake_parse_arguments(PARSE_ARGV 0 ARG "" "" "PUBLIC;PRIVATE;EXCLUDE")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(REMOVE_ITEM sources "" ${ARG_EXCLUDE})
  add_library(tutti_${name} STATIC ${sources})
  target_link_libraries(tutti_${name} PUBLIC tutti_options ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  if(name MATCHES "^(core|math|timeline|sim|bot|levels|messages|session)$")
    target_compile_options(tutti_${name} PRIVATE ${TUTTI_HOT_FLAGS})
  endif()

  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
  foreach(schema IN LISTS schemas)
    cmake_path(GET schema STEM stem)
    set(output ${PROJECT_BINARY_DIR}/generated/${folder})
    add_custom_command(OUTPUT ${output}/${stem}_generated.h DEPENDS ${schemas}
      COMMAND ${FLATC} --cpp --cpp-std c++17 --scoped-enums -o ${output} ${schema})
    target_sources(tutti_${name} PRIVATE ${output}/${stem}_generated.h)
  endforeach()
endfunction()

# Turns each file into a string literal, which the calling folder's sources can include as
# "<folder's path>/NAME.inc".
function(tutti_embed)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  foreach(file IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} content)
    cmake_path(GET file FILENAME name)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${folder}/${name}.inc
      CONTENT "R\"embedded(@content@)embedded\"\n" @ONLY)
  endforeach()
endfunction()

# A module may use only those before it; `./run lint` reads this list to check that.
set(TUTTI_MODULES
  shared/core shared/math shared/level shared/level_io shared/timeline shared/sim shared/bot
  shared/replay shared/levels shared/selftest
  protocol/messages protocol/session protocol/link protocol/terminal
  server/store server/hosting server/http server/apps
  client/input client/audio client/render client/screens client/studio client/app)
if(TUTTI_SHARED_ONLY)
  list(FILTER TUTTI_MODULES INCLUDE REGEX "^shared/")
elseif(NOT TUTTI_CLIENT)
  list(FILTER TUTTI_MODULES EXCLUDE REGEX "^client/")
endif()
foreach(module IN LISTS TUTTI_MODULES)
  add_subdirectory(${module})
endforeach()

if(TUTTI_SHARED_ONLY)
  add_subdirectory(tests/determinism)
else()
  add_subdirectory(server/deploy)
endif()

if(TUTTI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
