#pragma once

#include "shared/level/level.hpp"
#include "shared/level_io/import/afterbeat/source.hpp"
#include "shared/level_io/losses.hpp"

namespace tutti::afterbeat {

inline constexpr float kUsualViewHeight = 40;

// Adds all that is not an object: camera, themes, post effects, checkpoints and the avatar's scale.
void add_level_events(Level& level, const Source& source, Losses& losses);

}  // namespace tutti::afterbeat
