#pragma once

#include <algorithm>

#include "shared/level/level.hpp"

// The JSON and the packed form of a level share one version number. It is no part of a level's id.
namespace tutti {

inline constexpr int kFirstLevelVersion = 1;
inline constexpr int kLevelVersionOfRepeat = 2;
// Readers take every version up to this one, and call a higher one unsupported.
inline constexpr int kNewestLevelVersion = 2;

// The version that writers state: the lowest whose readers understand all that the level uses. A
// field that a later version adds must raise it here, for the levels that use that field only.
[[nodiscard]] inline int lowest_version_for(const Level& level) {
  const auto repeats = [](const std::vector<Object>& objects) {
    return std::ranges::any_of(objects, [](const Object& one) { return !one.repeat.empty(); });
  };
  const bool has_repeat =
      repeats(level.objects) || std::ranges::any_of(level.prefabs, [&](const auto& named) {
        return repeats(named.second.objects);
      });
  return has_repeat ? kLevelVersionOfRepeat : kFirstLevelVersion;
}

}  // namespace tutti
