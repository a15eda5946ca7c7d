#pragma once

#include "shared/level/level.hpp"

namespace tutti {

struct RandomLevelOptions {
  int objects = 24;  // In the level's own list; its prefabs hold a few more.
  int most_keys = 4;
  int seconds = 10;
  std::optional<Hierarchy> hierarchy;  // Drawn from the seed if unset.
};

// A valid level without media. A handful of seeds between them use every other feature of the
// model. What a value does not use is left at its default, and colours are whole 255ths, so that
// every writer can spell the level exactly.
[[nodiscard]] Level random_level(std::uint64_t seed, RandomLevelOptions options = {});

}  // namespace tutti
