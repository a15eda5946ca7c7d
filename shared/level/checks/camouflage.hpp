#pragma once

#include "shared/level/instances.hpp"

namespace tutti {

// When a hazard first keeps the background's colour for a tenth of a second or more, if it ever
// does. It goes by keys and themes alone: random colours, textures and what lies behind the hazard
// are not looked at. Its time is linear in the object's keys.
[[nodiscard]] std::optional<LevelTime> first_time_camouflaged(const Level& level,
                                                              const Instance& hazard);

}  // namespace tutti
