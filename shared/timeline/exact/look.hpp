#pragma once

#include "shared/timeline/baked_level.hpp"
#include "shared/timeline/exact/pose.hpp"
#include "shared/timeline/exact/roll.hpp"

// What objects look like, and whether they hurt.
namespace tutti {

// Whether the instance's `hurts_when` holds.
[[nodiscard]] bool is_armed(const Instance& instance, const Moment& moment, const Palette& theme);

// Sets whether the object is drawn and hurts, its colours, its gradient and its UV.
void paint(SceneObject& entry, SceneLook& look, const BakedLevel& baked, bool is_finite,
           const Moment& moment, const Palette& theme);
// Appends the rest of a text to the scene, and points `entry` to it.
void add_text(Scene& scene, SceneObject& entry, const Pose& pose, const Moment& moment);
// Appends a live instance to a scene whose theme is already that of the moment.
void add_to_scene(Scene& scene, const BakedLevel& baked, InstanceIndex index, const Pose& pose,
                  const Moment& moment);

// A span of an instance's life in which it is painted the same. A text's is empty.
struct Stillness {
  LevelTime from;
  LevelTime until;
  bool is_themed = false;  // Then only as long as the theme stays the same too.
};

[[nodiscard]] Stillness stillness_at(const Instance& instance, LevelTime time);

}  // namespace tutti
