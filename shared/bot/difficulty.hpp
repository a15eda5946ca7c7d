#pragma once

#include "shared/timeline/timeline.hpp"

namespace tutti {

inline constexpr int kMaxDifficulty = 5;

// The share of seconds in which someone who stands still is hit, over a sample of places and times.
[[nodiscard]] float peril_of(Timeline& timeline);
// From 1 to kMaxDifficulty. It is an estimate from the peril, since a level states none.
[[nodiscard]] int difficulty_at(float peril);

}  // namespace tutti
