#include "shared/timeline/hazard_index.hpp"

namespace tutti {

HazardIndex::HazardIndex(const BakedLevel& baked) {
  const std::span<const Instance> instances = baked.instances();
  std::vector<SpanIndex::Span> hazards;
  for (InstanceIndex i = 0; i < instances.size(); ++i) {
    if (baked.collider(i) == nullptr) continue;
    hazards.push_back({instances[i].alive_from, instances[i].alive_until, i});
  }
  spans_ = SpanIndex{hazards};
}

}  // namespace tutti
