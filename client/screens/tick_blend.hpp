#pragma once

#include "protocol/session/predictor.hpp"

namespace tutti {

// `share` of the way from one tick to the next, so that an offline match is smooth at any rate.
inline MatchFrame blend_ticks(const Match& earlier, const Match& later, float share) {
  MatchFrame frame{later.playhead};
  if (earlier.playhead > later.playhead) return frame;  // A rewind jumps.
  const auto step = static_cast<float>((later.playhead - earlier.playhead).units);
  frame.playhead = earlier.playhead + LevelTime{static_cast<std::int64_t>(step * share)};
  for (std::size_t slot = 0; slot < std::min(earlier.avatars.size(), later.avatars.size());
       ++slot) {
    frame.positions.push_back(
        mix(earlier.avatars[slot].position, later.avatars[slot].position, share));
  }
  return frame;
}

}  // namespace tutti
