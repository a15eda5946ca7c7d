#pragma once

#include "shared/timeline/timeline.hpp"

namespace tutti {

// Gives the plain evaluator's scene, and like it reads every key straight from the level, so an
// editor may change keys between calls. It fetches them ahead, and poses each parent only once.
void sample_unbaked_keys(Scene& scene, const BakedLevel& baked, Seed seed, LevelTime time,
                         Vec2 viewer = {});

}  // namespace tutti
