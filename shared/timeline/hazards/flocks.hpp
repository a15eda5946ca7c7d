#pragma once

// Under a parent that turns quickly, or under a long chain of them, a hazard may be almost anywhere
// within a moment, so its bounds in the world spare nothing. A flock is the many children of one
// parent. They are bounded in that parent's own space, and a circle is taken there to find them.

#include <optional>
#include <vector>

#include "shared/timeline/baked_level.hpp"
#include "shared/timeline/exact/pose.hpp"
#include "shared/timeline/hazards/hazard_bounds.hpp"

namespace tutti {

// A hit is decided within boxes that lie along the world's axes, and a turned space sees those as
// up to the root of two larger.
inline constexpr float kTurnedReach = 1.5F;

struct Flock {
  InstanceIndex parent = kNoInstance;
  std::vector<InstanceIndex> members;
  float largest_radius = 0;
};

// Takes their members out of `hazards`.
[[nodiscard]] std::vector<Flock> take_flocks(const BakedLevel& baked, const HazardBounds& bounds,
                                             std::vector<InstanceIndex>& hazards);

// The area of the parent's space that every member which the circle touches reaches into. It is
// unknown if the parent is too thin for that, and nothing if no member has any extent.
[[nodiscard]] std::optional<Area> area_in_flock(const Circle& circle, const Pose& parent,
                                                float largest_radius);

}  // namespace tutti
