#pragma once

#include <optional>

#include "shared/timeline/hazard_area.hpp"
#include "shared/timeline/roll.hpp"

// Bounds what a track gives during a stretch of time.
namespace tutti {

// Both ends are included.
struct Period {
  LevelTime first;
  LevelTime last;

  friend bool operator==(const Period&, const Period&) = default;
  friend Period operator-(const Period& period, LevelTime earlier) {
    return {period.first - earlier, period.last - earlier};
  }
};

struct ShareRange {
  float low = 0;
  float high = 1;
};

// Covers `eased` for any progress from `first` to `last`, which lie in [0, 1]. The share may
// still be short of 1 at a `first` of 1, to which a long segment's last instants round.
[[nodiscard]] ShareRange eased_range(const Ease& ease, float first, float last);

struct TrackQuery {
  TrackId id = TrackId::position;
  const Dice* dice = nullptr;  // Null makes whatever is random unknown.
  Period period;               // In the track's own time.
  std::ptrdiff_t most_keys = 128;
};

// Covers `value_at`; unknown where that would take too many keys. The track must not be empty.
// `hint` is where the search for keys starts and ends, and any number will do.
[[nodiscard]] Area track_area(const Track<NumberValue>& track, const TrackQuery& query,
                              std::uint32_t& hint);
[[nodiscard]] Area track_area(const Track<VectorValue>& track, const TrackQuery& query,
                              std::uint32_t& hint);

}  // namespace tutti
