#pragma once

#include <memory>

#include "shared/level/instances.hpp"
#include "shared/timeline/exact/span_index.hpp"

namespace tutti {

class HazardIndex;

// A prefab's placement is never one.
inline bool is_text(const Object& object) { return object.text && object.prefab.empty(); }

// Everything about a level that does not depend on the seed. It never changes, so all rooms and
// threads share one.
class BakedLevel {
 public:
  // `level` must be valid.
  explicit BakedLevel(std::shared_ptr<const Level> level);
  ~BakedLevel();

  [[nodiscard]] const Level& level() const;
  [[nodiscard]] std::span<const Instance> instances() const;
  // Null where the instance has none, as texts and placements never do. Nothing under "@player" has
  // a collider. Instances of equal shapes share a mesh.
  [[nodiscard]] const Mesh* shape(InstanceIndex instance) const;
  [[nodiscard]] const Mesh* collider(InstanceIndex instance) const;
  // Whether more than its box is needed: it is a parent, or a text.
  [[nodiscard]] bool needs_pose(InstanceIndex instance) const;

  // When each instance is alive.
  [[nodiscard]] const SpanIndex& spans() const;
  [[nodiscard]] const HazardIndex& hazard_index() const;

 private:
  struct Data;
  std::unique_ptr<const Data> data_;
  std::unique_ptr<const HazardIndex> hazard_index_;  // Made from the rest, so it comes last.
};

}  // namespace tutti
