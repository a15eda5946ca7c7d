#pragma once

#include "shared/timeline/timeline.hpp"

// The plain evaluator: it looks at every instance, searches every track and remembers nothing.
// Timeline must give the same bits, and its speed is measured against this.
namespace tutti {

// Overwrites `scene`, with the objects in file order.
void sample_reference(Scene& scene, const BakedLevel& baked, Seed seed, LevelTime time,
                      Vec2 viewer = {});

// The hazards of a scene that the circle touches, in the scene's order.
[[nodiscard]] std::vector<Hazard> reference_hazards(const Scene& scene, const BakedLevel& baked,
                                                    const Circle& circle);

}  // namespace tutti
