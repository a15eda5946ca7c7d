#pragma once

#include "shared/math/vec2.hpp"

namespace tutti {

// Snaps a stick to rest or to one of 32 directions at one of 4 speeds, and stays on `previous`
// until the stick has clearly left it. Inputs travel as changes, so a tremor would cost bandwidth.
[[nodiscard]] Vec2 steadied_stick(Vec2 stick, Vec2 previous);

}  // namespace tutti
