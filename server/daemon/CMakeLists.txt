find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(systemd IMPORTED_TARGET GLOBAL libsystemd)
if(systemd_FOUND)
  set(unused supervisors/without_systemd.cpp)
else()
  set(unused supervisors/systemd.cpp)
endif()
tutti_module(COLD .
  PUBLIC tutti_community
  PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog tomlplusplus::tomlplusplus
    $<TARGET_NAME_IF_EXISTS:PkgConfig::systemd>
  EXCLUDE main.cpp ${unused})
tutti_program(tutti-server)

# Nothing builds this. It shows the linter the variant that is not in use.
add_library(systemd_variant OBJECT EXCLUDE_FROM_ALL supervisors/without_systemd.cpp)
target_link_libraries(systemd_variant PRIVATE tutti_host)
