#pragma once

#include "shared/levels/stage.hpp"

namespace tutti::staging {

// Easy. It teaches moving and dashing, and brings in one kind of hazard at a time.
[[nodiscard]] Stage stage_overture();

// Middling. Tides take the room away, and what swims in the rest follows curves.
[[nodiscard]] Stage stage_undertow();

// Hard. It is fast, and most sections ask for two things at once.
[[nodiscard]] Stage stage_overdrive();

}  // namespace tutti::staging
