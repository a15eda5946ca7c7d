#pragma once

#include "shared/core/result.hpp"
#include "shared/level/level.hpp"

namespace tutti {

// The place of an instance in the expanded level: file order, a prefab's copy following its
// placement.
using InstanceIndex = std::uint32_t;
inline constexpr InstanceIndex kNoInstance = 0xffff'ffff;

// What stands at the top of an instance's chain of parents.
enum class Root : std::uint8_t { world, camera, player };

// One object of the level, or one copy of an object of a prefab, with what it takes from above.
struct Instance {
  const Object* object = nullptr;
  InstanceIndex parent = kNoInstance;     // May come later in the list.
  InstanceIndex placement = kNoInstance;  // The instance whose prefab this is a copy from.
  Root root = Root::world;
  bool active = true;       // False if it, or anything above it, is switched off.
  std::uint16_t depth = 0;  // The number of instances above it.
  std::int32_t layer = 0;   // These two are summed over the ancestors, wrapping.
  std::int32_t salt = 0;
  LevelTime start;  // In level time. Its keys count from here.
  // Alive in [alive_from, alive_until): its own span cut to its parent's. Empty if not active.
  LevelTime alive_from;
  LevelTime alive_until;

  [[nodiscard]] bool is_alive(LevelTime time) const {
    return alive_from <= time && time < alive_until;
  }
};

// Expands prefabs and resolves parents. The instances point into `level`. Fails on an unknown
// parent or prefab, a cycle, or a size over the limits, which it counts before it allocates.
// A parent is looked for among the objects of the same list, and as "placement/inner" in their
// copies. A copy that hangs on "@camera" or "@player" still takes its placement's layer and span.
Result<std::vector<Instance>> expand(const Level& level);

// "ball", "placement/inner", or "#12" for the thirteenth instance if its author gave it no id.
[[nodiscard]] std::string instance_id(std::span<const Instance> instances, InstanceIndex index);

}  // namespace tutti
