#pragma once

#include "shared/core/hash.hpp"
#include "shared/timeline/scene.hpp"

namespace tutti {

// The wrapping sum of the stage's hash and one for each object that is not under "@player". It does
// not depend on the order of the objects, on the sign of a zero or on what kind a NaN is.
[[nodiscard]] Hash64 hash_scene(const Scene& scene, std::span<const Instance> instances);

// What an object's hash needs besides its box, kept for as long as its look stays the same.
struct LookHash {
  LookHash() = default;
  explicit LookHash(const Instance& instance)
      : layer(instance.layer), counts(instance.root != Root::player) {}

  std::uint64_t value = 0;
  std::int32_t layer = 0;
  bool counts = false;
  bool is_known = false;
};

// Gives the scene's hash from an entry for each object. It computes the values that are not known
// yet.
[[nodiscard]] Hash64 hash_scene(const Scene& scene, std::span<LookHash> looks);

}  // namespace tutti
