#include "shared/system/whole_paths.hpp"

namespace tutti {

std::filesystem::path absolute_path(const std::filesystem::path& path) {
  std::error_code fault;
  const std::filesystem::path whole = std::filesystem::absolute(path, fault);
  return fault ? path : whole;
}

std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code fault;
  const std::filesystem::path real = std::filesystem::weakly_canonical(absolute_path(path), fault);
  return fault ? absolute_path(path) : real;
}

}  // namespace tutti
