#pragma once

#include <algorithm>

#include "shared/timeline/exact/roll.hpp"

// Reads a track at an instant of its own time.
namespace tutti {

// The share of a segment that has passed. A long segment's last instants would round to 1, and a
// Constant ease jump before its key, so it stops at the last float below.
constexpr float progress_of(LevelTime elapsed, LevelTime length) {
  return min_of(static_cast<float>(elapsed.units) / static_cast<float>(length.units),
                0x1.fffffep-1F);
}

// The keys on either side of an instant. They are one and the same before the first key, after the
// last and exactly on any.
template <class Value>
struct Segment {
  const Key<Value>* from = nullptr;
  const Key<Value>* to = nullptr;
  float share = 0;  // Eased, so it may overshoot.

  // `value_of` gives a key's value, as anything that can be mixed.
  template <class ValueOf>
  [[nodiscard]] auto blend(const ValueOf& value_of) const {
    return from == to ? value_of(*from) : mix(value_of(*from), value_of(*to), share);
  }
};

template <class Value>
[[nodiscard]] Segment<Value> segment_at(const Track<Value>& track, LevelTime time) {
  assert(!track.empty());
  const auto next = std::ranges::upper_bound(track, time, {}, &Key<Value>::time);
  if (next == track.begin()) return {&track.front(), &track.front()};
  const Key<Value>& from = *(next - 1);
  if (next == track.end() || from.time == time) return {&from, &from};
  return {&from, &*next, eased(next->ease, progress_of(time - from.time, next->time - from.time))};
}

// A relative key adds to the one before it, so a run of them is summed from its start.
template <class Value>
[[nodiscard]] auto value_of_key(const Track<Value>& track, const Key<Value>& key, TrackId id,
                                const Dice& dice) {
  const Key<Value>* term = &key;
  while (term->relative && term != track.data()) --term;
  auto sum = rolled(term->value, {dice, id, term->time});
  while (term != &key) {
    ++term;
    sum = sum + rolled(term->value, {dice, id, term->time});
  }
  return sum;
}

// For tracks of numbers and of vectors. An empty one gives `fallback`.
template <class Value, class Plain>
[[nodiscard]] Plain value_at(const Track<Value>& track, TrackId id, const Dice& dice,
                             LevelTime time, Plain fallback) {
  if (track.empty()) return fallback;
  return segment_at(track, time).blend([&](const Key<Value>& key) {
    return value_of_key(track, key, id, dice);
  });
}

// An ease may overshoot, but a colour has nowhere to go.
constexpr Color in_gamut(Color color) {
  return {clamp_to(color.r, 0, 1), clamp_to(color.g, 0, 1), clamp_to(color.b, 0, 1),
          clamp_to(color.a, 0, 1)};
}

}  // namespace tutti
