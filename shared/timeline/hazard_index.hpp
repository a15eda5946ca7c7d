#pragma once

#include "shared/timeline/baked_level.hpp"

namespace tutti {

// What hazard queries need of a level that does not depend on the seed.
class HazardIndex {
 public:
  // Reads only the level, its instances and their colliders.
  explicit HazardIndex(const BakedLevel& baked);

  // When each instance with a collider is alive.
  [[nodiscard]] const SpanIndex& spans() const { return spans_; }

 private:
  SpanIndex spans_;
};

}  // namespace tutti
