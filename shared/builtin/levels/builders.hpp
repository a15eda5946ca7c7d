#pragma once

#include "shared/builtin/parts/level_builder.hpp"

namespace tutti::builtin {

// Easy. It teaches moving and dashing, and brings in one kind of hazard at a time.
[[nodiscard]] LevelBuilder build_overture();

// Middling. Tides take the room away, and what swims in the rest follows curves.
[[nodiscard]] LevelBuilder build_undertow();

// Hard. It is fast, and most sections ask for two things at once.
[[nodiscard]] LevelBuilder build_overdrive();

}  // namespace tutti::builtin
