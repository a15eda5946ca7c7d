#pragma once

#include <algorithm>

#include "shared/timeline/exact/roll.hpp"
#include "shared/timeline/hazards/hazard_area.hpp"
#include "shared/timeline/hazards/prefetch.hpp"

// Bounds what a track gives during stretches of time.
namespace tutti {

// Period i lasts from edge i to the next, both included. No edge lies before the one before it.
struct Periods {
  std::array<LevelTime, kPeriods + 1> edges;

  // Each lasts 2 to the power `bits` units, and they are numbered from time 0.
  static Periods numbered_from(std::int64_t first, int bits) {
    Periods periods;
    const LevelTime length{std::int64_t{1} << bits};
    periods.edges.front().units = first << bits;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kPeriods; ++i) periods.edges[i + 1] = periods.edges[i] + length;
    return periods;
  }

  // A period that lies outside becomes the nearest instant inside.
  [[nodiscard]] Periods cut_to(LevelTime first, LevelTime last) const {
    Periods cut = *this;
    if (first <= edges.front() && edges.back() <= last) return cut;
    for (LevelTime& edge : cut.edges) edge = std::min(std::max(edge, first), last);
    return cut;
  }

  friend bool operator==(const Periods&, const Periods&) = default;
};

struct ShareRange {
  float low = 0;
  float high = 1;
};

// Covers `eased` for any progress from `first` to `last`, which lie in [0, 1]. The share may
// still be short of 1 at a `first` of 1, to which a long segment's last instants round.
[[nodiscard]] ShareRange eased_range(const Ease& ease, float first, float last);

// Which of so many keys an instant would follow if they were evenly spread over `span`.
inline std::ptrdiff_t likely_key(std::ptrdiff_t keys, LevelTime time, LevelTime span) {
  const double share = static_cast<double>(time.units) / static_cast<double>(span.units);
  return static_cast<std::ptrdiff_t>(std::min(std::max(0.0, share), 1.0) *
                                     static_cast<double>(keys - 1));
}

template <class Value>
[[gnu::always_inline]] inline void prefetch_keys_near(const Track<Value>& track, LevelTime time,
                                                      LevelTime span) {
  if (track.empty()) return;
  const std::size_t first =
      std::max<std::ptrdiff_t>(likely_key(std::ssize(track), time, span) - 2, 0);
  prefetch(&track[first], std::min<std::size_t>(6, track.size() - first));
}

struct TrackQuery {
  TrackId id = TrackId::position;
  const Dice* dice = nullptr;  // Null makes whatever is random unknown.
  const Periods& periods;
  LevelTime start;  // The instant from which the keys count.
  LevelTime span;   // About how long they go on, which speeds the search. Any time will do.
};

// How far from `origin` the track ever gets along each axis. It reads the keys in one straight run,
// which is far quicker than bounding them by periods. Without dice, what is random makes it NaN.
[[nodiscard]] Vec2 farthest_from(Vec2 origin, const Track<VectorValue>& track, TrackId id,
                                 const Dice* dice);

// Covers `value_at`; unknown where that would take too many keys. The track must not be empty.
[[nodiscard]] Areas track_areas(const Track<NumberValue>& track, const TrackQuery& query);
[[nodiscard]] Areas track_areas(const Track<VectorValue>& track, const TrackQuery& query);

}  // namespace tutti
