# What the modules ask for, from the static libraries that `libraries` has built into PREFIX.
set(prefix $ENV{PREFIX})
set(ENV{PKG_CONFIG_LIBDIR} ${PROJECT_BINARY_DIR}/pkgconfig)
set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH OFF)
set(OPENSSL_USE_STATIC_LIBS ON)

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/flags.txt flags REGEX "^-")
add_compile_options(${flags})
include_directories(SYSTEM ${prefix}/include)
link_directories(${prefix}/lib)
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES
  " -l:libz.a -lssp -lws2_32 -liphlpapi -lcrypt32 -lwinmm -lpsapi -lsetupapi -limm32 -lversion -lavrt -lopengl32")
# The main thread gets as much stack as on Linux, and the others take theirs from it.
add_link_options(LINKER:--stack,8388608)

# Describes a library to pkg-config. The names after it are what it links, in order.
function(describe_library name)
  list(TRANSFORM ARGN PREPEND -l)
  list(JOIN ARGN " " libraries)
  set(folders "-I${prefix}/include/stb -I${prefix}/include/freetype2 -I${prefix}/include/SDL2 -I${prefix}/include/AL")
  file(CONFIGURE OUTPUT pkgconfig/${name}.pc
    CONTENT "Name: ${name}\nDescription: ${name}\nVersion: 99\nCflags: ${folders}\nLibs: -L${prefix}/lib ${libraries}\n")
endfunction()

set(codecs FLAC vorbisenc vorbisfile vorbis opus ogg)
describe_library(fontconfig fontconfig expat freetype)
describe_library(freetype2 freetype)
describe_library(libarchive archive_static)
describe_library(libhwy hwy)
describe_library(libmpg123 mpg123 shlwapi)
describe_library(liburiparser uriparser)
describe_library(libutf8proc utf8proc)
describe_library(libxxhash xxhash)
describe_library(libzstd zstd)
describe_library(miniupnpc miniupnpc)
describe_library(ogg ogg)
describe_library(openal OpenAL32)
describe_library(raqm raqm harfbuzz fribidi freetype)
describe_library(sdl2 SDL2)
describe_library(sndfile sndfile ${codecs})
describe_library(stb stb)

# Makes find_package succeed, with a target that links what follows.
function(describe_package package target)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${target} INTERFACE ${ARGN})
  file(CONFIGURE OUTPUT ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake CONTENT "")
  file(CONFIGURE OUTPUT ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}ConfigVersion.cmake
    CONTENT "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endfunction()

describe_package(CLI11 CLI11::CLI11)
describe_package(fmt fmt::fmt)
describe_package(GTest GTest::gmock gmock)
describe_package(GTest GTest::gmock_main gmock_main gmock)
describe_package(nlohmann_json nlohmann_json::nlohmann_json)
describe_package(SFML sfml-audio sfml-audio-s sfml-system-s OpenAL32 ${codecs})
describe_package(SFML sfml-graphics sfml-graphics-s sfml-window freetype)
describe_package(SFML sfml-window sfml-window-s sfml-system-s)
describe_package(X11 X11::X11)

# The icon, and the manifest that asks for UTF-8 and for sharp pixels.
find_program(RSVG rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)
set(picture ${PROJECT_SOURCE_DIR}/client/deploy/tutti.svg)
set(sizes 16 32 48 256)
foreach(size IN LISTS sizes)
  add_custom_command(OUTPUT icon${size}.png DEPENDS ${picture}
    COMMAND ${RSVG} -w ${size} -h ${size} -o icon${size}.png ${picture})
endforeach()
list(TRANSFORM sizes REPLACE ".+" "icon\\0.png")
add_custom_command(OUTPUT tutti.ico DEPENDS ${sizes} COMMAND ${ICOTOOL} -c -o tutti.ico ${sizes})
file(CONFIGURE OUTPUT tutti.rc
  CONTENT "1 ICON \"${PROJECT_BINARY_DIR}/tutti.ico\"\n1 24 \"${CMAKE_CURRENT_LIST_DIR}/manifest.xml\"\n")
add_custom_command(OUTPUT resources.o DEPENDS tutti.ico ${PROJECT_BINARY_DIR}/tutti.rc ${CMAKE_CURRENT_LIST_DIR}/manifest.xml
  COMMAND ${CMAKE_RC_COMPILER} -O coff tutti.rc resources.o)
add_custom_target(resource_object DEPENDS resources.o)
add_library(windows_resources INTERFACE)
add_dependencies(windows_resources resource_object)
target_link_libraries(windows_resources INTERFACE ${PROJECT_BINARY_DIR}/resources.o)
