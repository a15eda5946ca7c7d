#pragma once

#include "shared/timeline/baked_level.hpp"
#include "shared/timeline/pose.hpp"
#include "shared/timeline/roll.hpp"

// What objects look like, and whether they hurt.
namespace tutti {

// Whether the instance's `hurts_when` holds.
[[nodiscard]] bool is_armed(const Instance& instance, const Moment& moment, const Palette& theme);

// Appends a live instance to a scene whose theme is already that of the moment.
void add_to_scene(Scene& scene, const BakedLevel& baked, InstanceIndex index, const Pose& pose,
                  const Moment& moment);

}  // namespace tutti
