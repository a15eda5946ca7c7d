#pragma once

#include <optional>
#include <string_view>

namespace tutti {

// "placement/inner" names an object of a prefab's copy.
struct CopyPath {
  std::string_view placement;
  std::string_view inner;
};

// An id may hold slashes itself, so the longest beginning that is a placement's id counts.
std::optional<CopyPath> split_copy_path(std::string_view path, const auto& is_placement) {
  for (std::size_t end = path.size(); end-- > 0;) {
    if (path[end] == '/' && is_placement(path.substr(0, end))) {
      return CopyPath{path.substr(0, end), path.substr(end + 1)};
    }
  }
  return std::nullopt;
}

}  // namespace tutti
