# The libraries that have no build of their own, or whose own does far more than we need.
cmake_minimum_required(VERSION 3.25)
project(small_libraries LANGUAGES C CXX)
include_directories(SYSTEM $ENV{PREFIX}/include $ENV{PREFIX}/include/freetype2 $ENV{PREFIX}/include/fribidi)

function(library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "INTO" "SOURCES;HEADERS;DEFINE;INCLUDE")
  foreach(list IN ITEMS ARG_SOURCES ARG_HEADERS)
    list(TRANSFORM ${list} PREPEND ${folder}/)
    file(GLOB ${list} ${${list}})
  endforeach()
  add_library(${name} STATIC ${ARG_SOURCES})
  target_include_directories(${name} PUBLIC ${folder} ${ARG_INCLUDE})
  target_compile_definitions(${name} PRIVATE ${ARG_DEFINE})
  install(TARGETS ${name})
  install(FILES ${ARG_HEADERS} DESTINATION include/${ARG_INTO})
endfunction()

set(made ${PROJECT_BINARY_DIR})
file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>\n#include <stb/stb_image_write.h>\n")
file(CONFIGURE OUTPUT xxhash.c CONTENT "#define XXH_STATIC_LINKING_ONLY\n#define XXH_IMPLEMENTATION\n#include <xxhash.h>\n")
set(RAQM_VERSION_MAJOR 0)
set(RAQM_VERSION_MINOR 10)
set(RAQM_VERSION_MICRO 2)
set(RAQM_VERSION 0.10.2)
configure_file(${SOURCES}/raqm/src/raqm-version.h.in raqm-version.h)
install(FILES ${made}/raqm-version.h TYPE INCLUDE)

library(stb ${made} SOURCES stb.c)
library(xxhash ${made} SOURCES xxhash.c)
library(zstd ${SOURCES}/libzstd/lib SOURCES common/*.c compress/*.c decompress/*.c HEADERS zstd.h zstd_errors.h
  DEFINE ZSTD_DISABLE_ASM XXH_NAMESPACE=ZSTD_)
library(utf8proc ${SOURCES}/utf8proc SOURCES utf8proc.c HEADERS utf8proc.h DEFINE UTF8PROC_STATIC)
library(hwy ${SOURCES}/highway SOURCES hwy/targets.cc hwy/per_target.cc hwy/aligned_allocator.cc)
install(DIRECTORY ${SOURCES}/highway/hwy TYPE INCLUDE FILES_MATCHING PATTERN *.h)
library(harfbuzz ${SOURCES}/harfbuzz/src SOURCES harfbuzz.cc DEFINE HAVE_FREETYPE HB_NO_AAT HB_NO_SUBSET_LAYOUT)
target_compile_options(harfbuzz PRIVATE -O1 -fno-exceptions -fno-rtti -Wa,-mbig-obj)
library(raqm ${SOURCES}/raqm/src SOURCES raqm.c HEADERS raqm.h DEFINE FRIBIDI_LIB_STATIC
  INCLUDE ${made} ${SOURCES}/harfbuzz/src)
library(natpmp ${SOURCES}/libnatpmp SOURCES natpmp.c getgateway.c wingettimeofday.c HEADERS natpmp.h natpmp_declspec.h
  DEFINE NATPMP_STATICLIB)
library(imgui ${SOURCES}/imgui
  SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/*.cpp backends/imgui_impl_opengl3.cpp
  HEADERS imgui.h imconfig.h misc/cpp/*.h backends/imgui_impl_opengl3.h INTO imgui INCLUDE $ENV{PREFIX}/include/stb)
target_compile_options(imgui PRIVATE -O1)
library(gmock /usr/src/googletest SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc
  INCLUDE /usr/src/googletest/googletest /usr/src/googletest/googlemock)
library(gmock_main /usr/src/googletest SOURCES googlemock/src/gmock_main.cc)
target_compile_options(gmock PRIVATE -O0 -Wa,-mbig-obj)
