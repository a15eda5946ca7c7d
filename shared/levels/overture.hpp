#pragma once

#include "shared/level/level.hpp"

namespace tutti::staging {

inline constexpr int kOvertureBpm = 120;

// The first level: it teaches moving and dashing, and brings in one kind of hazard at a time.
[[nodiscard]] Level make_overture();

}  // namespace tutti::staging
