#pragma once

#include "shared/sim/match.hpp"

namespace tutti {

struct Standing {
  int rank = 0;  // From 1, shared by ties; 0 for the unranked.
  int hits = 0;
  int lives = 0;
  int dashes = 0;
  float progress = 0;  // From 0 to 1.
  Vec2 position;

  friend bool operator==(const Standing&, const Standing&) = default;
};

// By slot.
[[nodiscard]] std::vector<Standing> standings(const Match& match, LevelTime level_length);

}  // namespace tutti
