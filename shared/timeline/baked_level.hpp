#pragma once

#include <memory>

#include "shared/level/instances.hpp"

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
  // Null where the instance has none. Instances of equal shapes share a mesh.
  [[nodiscard]] const Mesh* shape(InstanceIndex instance) const;
  [[nodiscard]] const Mesh* collider(InstanceIndex instance) const;

 private:
  struct Data;
  std::unique_ptr<const Data> data_;
};

}  // namespace tutti
