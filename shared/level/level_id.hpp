#pragma once

#include "shared/level/level.hpp"

namespace tutti {

// SHA-256 of the fields that differ from their defaults, in a fixed order.
[[nodiscard]] LevelId level_id(const Level& level);

}  // namespace tutti
