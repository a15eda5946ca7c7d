#include "tests/support/paths.hpp"

#include <cstdlib>
#include <fstream>
#include <random>

namespace tutti {

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path{TUTTI_SOURCE_DIR} / relative;
}

std::filesystem::path program_path(std::string_view name) {
  return std::filesystem::path{TUTTI_BIN_DIR} / name;
}

std::optional<std::filesystem::path> outside_data(std::string_view relative) {
  std::filesystem::path path = source_path("../shared/data") / relative;
  if (!std::filesystem::exists(path)) return std::nullopt;
  return path;
}

ScratchFolder::ScratchFolder() {
  std::random_device random;
  do {
    path_ = std::filesystem::temp_directory_path() / ("tutti-test-" + std::to_string(random()));
  } while (!std::filesystem::create_directory(path_));
  std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name,
                                           std::string_view content) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream{file, std::ios::binary} << content;
  return file;
}

}  // namespace tutti
