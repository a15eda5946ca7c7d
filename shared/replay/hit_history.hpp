#pragma once

#include <span>
#include <vector>

#include "shared/sim/match.hpp"

namespace tutti {

struct HitMark {
  Tick tick;  // The number of ticks that had run, the hit's included.
  LevelTime playhead;
  bool is_fall = false;  // It took the last life.
};

// When each player was hit, for showing it along the song.
class HitHistory {
 public:
  static constexpr std::size_t kMaxMarksEach = 256;

  // Call it after every step.
  void observe(const Match& match);
  // The first kMaxMarksEach, in order.
  [[nodiscard]] std::span<const HitMark> of(Slot slot) const;

 private:
  std::vector<std::vector<HitMark>> marks_;  // By slot.
};

}  // namespace tutti
