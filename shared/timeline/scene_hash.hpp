#pragma once

#include "shared/core/hash.hpp"
#include "shared/timeline/scene.hpp"

namespace tutti {

// The wrapping sum of the stage's hash and one for each object that is not under "@player". It does
// not depend on the order of the objects, on the sign of a zero or on what kind a NaN is.
[[nodiscard]] Hash64 hash_scene(const Scene& scene, std::span<const Instance> instances);

}  // namespace tutti
