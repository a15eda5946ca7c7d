cmake_minimum_required(VERSION 3.25)

# Assertions stay on in the optimised build: they guard our own bugs and cost little.
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "Flags of the optimised build")
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
project(tutti VERSION 0.1.0 LANGUAGES C CXX)

option(TUTTI_CLIENT "Build the SFML client" ON)
option(TUTTI_SHARED_ONLY "Build only shared/ and the probe that compares builds" OFF)
option(TUTTI_TESTS "Build the tests and benchmarks" ON)
option(TUTTI_JOIN_SOURCES "Compile several sources as one, since most time goes on headers" ON)
set(TUTTI_HOT_FLAGS "" CACHE STRING "Further flags for the code that a frame, a tick or a load waits for")
set(TUTTI_COLD_FLAGS "-Og" CACHE STRING "Further flags for the rest, which so compiles in half the time")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let another clone of the same sources reuse the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

if(WIN32)
  include(client/deploy/windows/packages.cmake)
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
  # GCC otherwise spends a fifth of its time on collecting garbage. This is in kilobytes.
  $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=600000>)
# A newer compiler's warnings must not stop a user's build, so only CI sets this.
if("$ENV{TUTTI_WERROR}")
  target_compile_options(tutti_options INTERFACE -Werror -Wno-error=invalid-pch)
endif()

# Makes a target that only holds these headers precompiled, for others to reuse.
function(tutti_precompile target)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(${target} PRIVATE tutti_options fmt::fmt)
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <deque> <filesystem> <functional>
    <map> <memory> <mutex> <optional> <set> <span> <string> <thread> <unordered_map> <variant>
    <vector> <fmt/format.h> ${ARGN})
endfunction()
tutti_precompile(hot_headers)
# Nearly every cold source includes the level's header.
tutti_precompile(cold_headers <shared/level/level.hpp>)
target_compile_options(hot_headers PRIVATE ${TUTTI_HOT_FLAGS})
target_compile_options(cold_headers PRIVATE ${TUTTI_COLD_FLAGS})

# A subfolder with one of these names is built only where it applies.
if(LINUX)
  set(TUTTI_OTHER_PLATFORMS "windows|wasm")
elseif(MINGW)
  set(TUTTI_OTHER_PLATFORMS "posix|linux|wasm")
else()
  message(FATAL_ERROR "Tutti builds for Linux, and with MinGW for Windows")
endif()

# At -Og, GCC takes what an empty std::optional holds for uninitialised.
set(TUTTI_HOT_UNIT COMPILE_FLAGS "${TUTTI_HOT_FLAGS} ")
set(TUTTI_COLD_UNIT COMPILE_FLAGS "${TUTTI_COLD_FLAGS} "
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# Adds sources to a target as the one translation unit Unity/NAME.cpp, with these source properties.
function(tutti_add_unit target name properties)
  set(sources ${ARGN})
  if(sources AND TUTTI_JOIN_SOURCES)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    list(TRANSFORM sources REPLACE ".+" "#include \"${folder}/\\0\"\n")
    list(JOIN sources "" content)
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/Unity/${name}.cpp)
    file(CONFIGURE OUTPUT ${sources} CONTENT "${content}")
  endif()
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES ${properties})
endfunction()

# Makes the calling folder the library tutti_<folder>, from all its sources. Each NAME.fbs in it
# becomes <generated>/<folder's path>/NAME_generated.h.
#
# HOT and COLD list its translation units, each as a pattern for the start of its sources' paths.
# A source joins the first that it matches, COLD ones first, and "." matches all that are left.
# Keep each unit quick to compile, since an edit of one source rebuilds all of it.
function(tutti_module)
  cmake_parse_arguments(PARSE_ARGV 0 ARG "" "" "HOT;COLD;PUBLIC;PRIVATE;EXCLUDE")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  add_library(tutti_${name} STATIC)
  target_link_libraries(tutti_${name} PUBLIC tutti_options fmt::fmt ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  # A target has one precompiled header, which holds only for the flags that it was made with.
  set(hot_unit ${TUTTI_HOT_UNIT})
  if(ARG_COLD)
    target_precompile_headers(tutti_${name} REUSE_FROM cold_headers)
    list(APPEND hot_unit SKIP_PRECOMPILE_HEADERS ON)
  else()
    target_precompile_headers(tutti_${name} REUSE_FROM hot_headers)
  endif()

  file(GLOB_RECURSE left CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER left EXCLUDE REGEX "^(${TUTTI_OTHER_PLATFORMS})/")
  list(REMOVE_ITEM left "" ${ARG_EXCLUDE})
  if(WIN32 AND ARG_COLD)
    list(PREPEND ARG_COLD windows/) # Its macros take words that we use as names.
  elseif(WIN32)
    list(PREPEND ARG_HOT windows/)
  endif()
  set(patterns ${ARG_COLD} ${ARG_HOT})
  list(REMOVE_ITEM patterns .)
  foreach(pattern IN LISTS patterns ITEMS .)
    set(sources ${left})
    list(FILTER sources INCLUDE REGEX "^(${pattern})")
    list(FILTER left EXCLUDE REGEX "^(${pattern})")
    set(properties ${hot_unit})
    set(kind hot)
    if(pattern IN_LIST ARG_COLD)
      set(properties ${TUTTI_COLD_UNIT})
      set(kind cold)
    endif()
    string(MAKE_C_IDENTIFIER ${name}_${pattern} unit)
    tutti_add_unit(tutti_${name} ${unit}.${kind} "${properties}" ${sources})
  endforeach()
  # The linker keeps the first copy of a template's code that it meets, so hot objects go first.
  target_link_libraries(tutti_${name} INTERFACE
    "$<FILTER:$<TARGET_OBJECTS:tutti_${name}>,INCLUDE,[.]hot[.]cpp>")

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

# Makes a program of the calling folder's main.cpp and all of its module, so that the linker
# also takes what only registers itself.
function(tutti_program program)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  add_executable(${program} main.cpp)
  target_compile_options(${program} PRIVATE ${TUTTI_HOT_FLAGS}) # It is linked first of all.
  target_precompile_headers(${program} REUSE_FROM hot_headers)
  target_link_libraries(${program} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,tutti_${name}>)
  if(WIN32)
    target_link_libraries(${program} PRIVATE windows_resources)
  endif()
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
  shared/core shared/math shared/level shared/packed shared/timeline shared/sim shared/bot
  shared/review shared/replay shared/viewer shared/system shared/level_json shared/builtin
  shared/level_io shared/selftest
  protocol/address protocol/messages protocol/session protocol/link
  server/records server/host server/http server/community server/daemon server/ctl
  client/input client/audio client/render client/ui client/profile client/reach client/screens client/export
  client/studio client/app)
if(TUTTI_SHARED_ONLY)
  list(FILTER TUTTI_MODULES INCLUDE REGEX "^shared/")
elseif(NOT TUTTI_CLIENT)
  list(FILTER TUTTI_MODULES EXCLUDE REGEX "^client/")
endif()
if(WIN32)
  list(FILTER TUTTI_MODULES EXCLUDE REGEX "^server/(http|community|daemon)")
endif()
foreach(module IN LISTS TUTTI_MODULES)
  add_subdirectory(${module})
endforeach()

if(TUTTI_SHARED_ONLY)
  add_subdirectory(tests/determinism)
elseif(LINUX)
  include(shared/deploy/packages.cmake)
endif()

if(TUTTI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
