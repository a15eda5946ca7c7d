find_package(OpenGL REQUIRED)
pkg_check_modules(studio_libraries REQUIRED IMPORTED_TARGET GLOBAL fontconfig stb)
# Distributions lay Dear ImGui out in different ways, and few describe it to CMake or pkg-config.
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)
add_library(imgui INTERFACE)
target_include_directories(imgui SYSTEM INTERFACE ${IMGUI_INCLUDE_DIR} ${IMGUI_INCLUDE_DIR}/backends)
target_link_libraries(imgui INTERFACE ${IMGUI_LIBRARY} PkgConfig::studio_libraries ${CMAKE_DL_LIBS})
tutti_embed(model/patterns.json)
tutti_module(HOT "model/(preview|lanes|outline|draft)|panels/(tree_rows|picker)"
  COLD "model/(editor|[a-c]|do)" "model/([ejkr-z]|li|ob|pref|proj)" gui/ "panels/t[^r]" .
  PUBLIC tutti_screens PRIVATE imgui sfml-graphics OpenGL::GL)
