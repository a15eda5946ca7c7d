#pragma once

#include <memory>

#include "shared/core/result.hpp"
#include "shared/level/level.hpp"

namespace tutti {

// The place of an instance in the expanded level: file order, a prefab's copy following its
// placement.
using InstanceIndex = std::uint32_t;
inline constexpr InstanceIndex kNoInstance = 0xffff'ffff;

// What stands at the top of an instance's chain of parents.
enum class Root : std::uint8_t { world, camera, player };

inline constexpr std::int32_t kNoCopy = -1;

// One object of the level, one copy of an object of a prefab, or the group that holds a copy of a
// `repeat`, with what it takes from above.
struct Instance {
  const Object* object = nullptr;
  InstanceIndex parent = kNoInstance;     // May come later in the list.
  InstanceIndex placement = kNoInstance;  // The placement, or its copy's group, that holds it.
  Root root = Root::world;
  bool active = true;       // False if it, or anything above it, is switched off.
  std::uint16_t depth = 0;  // The number of instances above it.
  std::int32_t layer = 0;   // These two are summed over the ancestors, wrapping.
  std::int32_t salt = 0;
  std::int32_t copy = kNoCopy;  // For a copy's group, its number along the axis.
  LevelTime start;              // In level time. Its keys count from here.
  // Alive in [alive_from, alive_until): its own span cut to its parent's. Empty if not active.
  LevelTime alive_from;
  LevelTime alive_until;

  [[nodiscard]] bool is_alive(LevelTime time) const {
    return alive_from <= time && time < alive_until;
  }
};

// A level with its prefabs expanded and its parents resolved. It points into that level.
struct Expansion {
  std::vector<Instance> instances;
  // The objects of the copies' groups, by placement and then by axis and number.
  std::map<const Object*, std::vector<std::vector<Object>>> groups;
};

// `level` must be valid.
[[nodiscard]] std::unique_ptr<const Expansion> expand(const Level& level);

// The same instances, except that all groups of copies share one blank object, which takes far less
// memory. Fails on an unknown parent or prefab, a cycle, or a size over the limits, which it counts
// before it allocates.
// A parent is looked for among the objects of the same list, and as "placement/inner" in their
// copies. A copy that hangs on "@camera" or "@player" still takes its placement's layer and span.
Result<std::vector<Instance>> link_instances(const Level& level);

// How many instances there would be. It fails as linking does, but finds no cycle of parents.
Result<std::size_t> count_instances(const Level& level);

// "ball", "placement/inner", "placement/2/inner", or "#12" for the thirteenth instance if its
// author gave it no id.
[[nodiscard]] std::string instance_id(std::span<const Instance> instances, InstanceIndex index);

}  // namespace tutti
