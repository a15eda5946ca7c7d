#pragma once

#include "shared/level_io/import/bullet_hero/resources.hpp"

namespace tutti::bullet_hero {

// All of `game` but its objects: background, themes, checkpoints, camera, player and post effects.
void add_events(Level& level, JsonValue game, Resources& resources, Reader& in);

}  // namespace tutti::bullet_hero
