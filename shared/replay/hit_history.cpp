#include "shared/replay/hit_history.hpp"

#include <utility>

namespace tutti {

void HitHistory::observe(const Match& match) {
  marks_.resize(match.avatars.size());
  for (std::size_t slot = 0; slot < marks_.size(); ++slot) {
    const Avatar& avatar = match.avatars[slot];
    std::vector<HitMark>& marks = marks_[slot];
    if (std::cmp_greater(avatar.hits, marks.size()) && marks.size() < kMaxMarksEach)
      marks.push_back({match.tick, match.playhead, !avatar.is_alive()});
  }
}

std::span<const HitMark> HitHistory::of(Slot slot) const {
  return slot.index < marks_.size() ? marks_[slot.index] : std::span<const HitMark>{};
}

}  // namespace tutti
