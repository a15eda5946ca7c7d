# The viewer for browsers. It is a project of its own, since it has another compiler; `build`, beside
# this file, fetches SOURCES and runs it.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_COMPILER_TARGET wasm32-wasi)
endforeach()
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
project(tutti_viewer LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXECUTABLE_SUFFIX .wasm)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
add_compile_options(-O2 -msimd128 -mbulk-memory -ffp-contract=off -fno-math-errno
  -fmacro-prefix-map=${root}=)

# The system's header-only libraries, without the rest of /usr/include, which is for another machine.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(name IN ITEMS flatbuffers fmt hwy nlohmann xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${PROJECT_BINARY_DIR}/include/${name} SYMBOLIC)
endforeach()

set(sodium ${SOURCES}/libsodium/src/libsodium)
file(GLOB zstd ${SOURCES}/libzstd/lib/common/*.c ${SOURCES}/libzstd/lib/decompress/*.c)
file(CONFIGURE OUTPUT xxhash.c CONTENT
  "#define XXH_STATIC_LINKING_ONLY\n#define XXH_IMPLEMENTATION\n#include <xxhash.h>\n")
add_library(libraries OBJECT ${zstd} ${SOURCES}/utf8proc/utf8proc.c ${PROJECT_BINARY_DIR}/xxhash.c
  ${sodium}/crypto_core/ed25519/ref10/ed25519_ref10.c ${sodium}/crypto_sign/ed25519/ref10/open.c
  ${sodium}/crypto_sign/ed25519/ref10/sign.c ${sodium}/crypto_sign/ed25519/sign_ed25519.c
  ${sodium}/crypto_hash/sha256/cp/hash_sha256_cp.c ${sodium}/crypto_hash/sha512/cp/hash_sha512_cp.c
  ${sodium}/crypto_verify/sodium/verify.c ${sodium}/sodium/utils.c)
target_compile_options(libraries PRIVATE -w)
target_compile_definitions(libraries PRIVATE CONFIGURED=1 ZSTD_TRACE=0 _WASI_EMULATED_SIGNAL)
target_include_directories(libraries SYSTEM
  PUBLIC ${PROJECT_BINARY_DIR}/include ${SOURCES}/libzstd/lib ${SOURCES}/utf8proc ${sodium}/include
  PRIVATE ${sodium}/include/sodium)

add_library(options INTERFACE)
target_link_libraries(options INTERFACE libraries)
target_include_directories(options INTERFACE ${root})
target_include_directories(options SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(options INTERFACE FMT_HEADER_ONLY FMT_USE_FCNTL=0 HWY_COMPILE_ONLY_STATIC)
target_compile_options(options INTERFACE -fignore-exceptions -Wall -Wextra
  -Wno-missing-field-initializers -Wno-deprecated-declarations $<$<BOOL:$ENV{TUTTI_WERROR}>:-Werror>)
# An instance that needs more than this memory stops, and the tab goes on.
target_link_options(options INTERFACE -mexec-model=reactor
  LINKER:--strip-all,--max-memory=1073741824,--stack-first,-z,stack-size=1048576)

add_library(modules OBJECT sodium_hashes.cpp traps.cpp ${root}/shared/timeline/simd/kernels.cpp)
target_link_libraries(modules PUBLIC options)
set_source_files_properties(${root}/shared/timeline/simd/kernels.cpp PROPERTIES
  COMPILE_DEFINITIONS "HWY_TARGET_INCLUDE=\"shared/timeline/simd/kernels.cpp\"")
foreach(module IN ITEMS core math level packed timeline sim review replay viewer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${root} ${root}/shared/${module}/*.cpp)
  # These need OpenSSL, write files or play, or are compiled apart.
  list(FILTER sources EXCLUDE REGEX "/wasm/|/(sha256|key_pair|version|kernels|packed_write|traps)\\.cpp")
  list(FILTER sources EXCLUDE REGEX "/(replay_writer|log_to_replay|offline_match|desync_report|readings)\\.cpp")
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN sources "" content)
  file(CONFIGURE OUTPUT ${module}.cpp CONTENT "${content}")
  target_sources(modules PRIVATE ${PROJECT_BINARY_DIR}/${module}.cpp)
endforeach()
foreach(schema IN ITEMS packed replay)
  set(output ${PROJECT_BINARY_DIR}/generated/shared/${schema})
  add_custom_command(OUTPUT ${output}/${schema}_generated.h DEPENDS ${root}/shared/${schema}/${schema}.fbs
    COMMAND flatc --cpp --cpp-std c++17 --scoped-enums -o ${output} ${root}/shared/${schema}/${schema}.fbs)
  target_sources(modules PRIVATE ${output}/${schema}_generated.h)
endforeach()

add_executable(viewer exports.cpp $<TARGET_OBJECTS:libraries>)
add_executable(scene_probe ${root}/tests/determinism/wasm/scene_probe.cpp
  ${root}/shared/selftest/scene_sums.cpp $<TARGET_OBJECTS:libraries>)
target_link_libraries(viewer PRIVATE modules)
target_link_libraries(scene_probe PRIVATE modules)
