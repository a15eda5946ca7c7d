#pragma once

#include <memory>

#include "shared/level/instances.hpp"
#include "shared/timeline/span_index.hpp"

namespace tutti {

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

  // When each instance is alive; and the same for those with a collider.
  [[nodiscard]] const SpanIndex& spans() const;
  [[nodiscard]] const SpanIndex& hazard_spans() const;

 private:
  struct Data;
  std::unique_ptr<const Data> data_;
};

}  // namespace tutti
