#pragma once

#include "shared/timeline/exact/roll.hpp"
#include "shared/timeline/scene.hpp"

// The level's own tracks: all of a scene but its objects.
namespace tutti {

// Without its shake, which neither the simulation nor a child of "@camera" feels.
[[nodiscard]] Camera steady_camera_at(const Level& level, Seed seed, LevelTime time);
[[nodiscard]] PlayerRules player_rules_at(const Level& level, Seed seed, LevelTime time);
[[nodiscard]] Palette theme_at(const Level& level, LevelTime time);
[[nodiscard]] Vec2 rolled_position(const Checkpoint& checkpoint, Seed seed);

// Brings all of `scene` but its objects and texts to that instant, reusing its memory.
void set_level_tracks(Scene& scene, const Level& level, Seed seed, LevelTime time);

}  // namespace tutti
