#pragma once

// What a level costs a server. The figures count work, priced for an ordinary core, and time
// nothing, so every machine gives the same.

#include <cstddef>

#include "shared/timeline/baked_level.hpp"

namespace tutti {

// By default a server takes no upload whose LevelCost::usual is higher.
inline constexpr std::size_t kDefaultTickBudget = 1000;

// All are in microseconds.
struct LevelCost {
  // A tick of one player who stands in the most crowded place that sampling found.
  std::size_t usual = 0;
  // These two price the worst tick, in which every live hazard is near every player.
  double worst_shared = 0;
  double worst_for_each_player = 0;

  [[nodiscard]] double worst(std::size_t players) const {
    return worst_shared + worst_for_each_player * static_cast<double>(players);
  }
};

[[nodiscard]] LevelCost cost_of(const BakedLevel& baked);

}  // namespace tutti
