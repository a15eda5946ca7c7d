#include "shared/timeline/draw_order.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace tutti {

DrawOrder::DrawOrder(std::span<const Instance> instances)
    : ranks_(instances.size()),
      drawn_(instances.size() / 64 + 1),
      objects_(instances.size()),
      sorted_(instances.size()) {
  std::vector<InstanceIndex> ranked(instances.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::ranges::stable_sort(ranked, {}, [&](InstanceIndex index) { return instances[index].layer; });
  for (std::uint32_t rank = 0; rank < ranked.size(); ++rank) {
    ranks_[ranked[rank]] = rank;
    if (instances[ranked[rank]].layer <= 0) foreground_ = rank + 1;
  }
}

std::span<const DrawOrder::Entry> DrawOrder::sort(std::span<const SceneObject> objects) {
  for (std::uint32_t index = 0; index < objects.size(); ++index) {
    if (!objects[index].drawn) continue;
    const std::uint32_t rank = ranks_[objects[index].instance];
    drawn_[rank / 64] |= std::uint64_t{1} << rank % 64;
    objects_[rank] = index;
  }
  std::size_t count = 0;
  for (std::uint32_t word = 0; word < drawn_.size(); ++word) {
    for (std::uint64_t bits = drawn_[word]; bits != 0; bits &= bits - 1) {
      const std::uint32_t rank = word * 64 + std::countr_zero(bits);
      sorted_[count++] = {rank, objects_[rank]};
    }
    drawn_[word] = 0;
  }
  return {sorted_.data(), count};
}

}  // namespace tutti
