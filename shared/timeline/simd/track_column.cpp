#include "shared/timeline/simd/track_column.hpp"

#include <bit>

#include "shared/timeline/exact/track.hpp"
#include "shared/timeline/hazards/prefetch.hpp"

namespace tutti {
namespace {

// A held value is looked at again after this long, so that its window fits 32 bits.
constexpr LevelTime kLongestHold{1 << 29};
// Beyond any key and any instant, and safe to subtract.
constexpr LevelTime kLongBefore{-(std::int64_t{1} << 61)};
constexpr LevelTime kLongAfter{std::int64_t{1} << 61};

constexpr auto kEaseCodes = [] {
  std::array<std::uint8_t, kNamedEases> codes{};
  for (int i = 0; i < kNamedEases; ++i) {
    codes[i] = static_cast<std::uint8_t>(ease_code(static_cast<EaseKind>(i)));
  }
  return codes;
}();

void put_in_rows(Row<float>* rows, std::uint32_t slot, float value) {
  rows[slot / kLanes][slot % kLanes] = value;
}

void put_in_rows(Row<float>* rows, std::uint32_t slot, Vec2 value) {
  Row<float>* pair = rows + std::size_t{slot / kLanes} * 2;
  pair[0][slot % kLanes] = value.x;
  pair[1][slot % kLanes] = value.y;
}

// Not so for an infinity, nor for -0, which a blend turns into +0.
template <class Plain>
bool is_unchanged_by_blending(Plain from, Plain to) {
  using Bits = std::conditional_t<std::is_same_v<Plain, float>, std::uint32_t, std::uint64_t>;
  return std::bit_cast<Bits>(mix(from, to, 0)) == std::bit_cast<Bits>(from);
}

}  // namespace

template <class Value>
TrackColumn<Value>::TrackColumn(Track<Value> Object::* track, TrackId id, Plain fallback)
    : track_(track), id_(id), fallback_(fallback) {
  for (std::uint32_t lane = 0; lane < kLanes; ++lane) {
    put_in_rows(fallback_rows_.data(), lane, fallback);
  }
}

template <class Value>
void TrackColumn<Value>::add(std::uint32_t slot, InstanceIndex instance, const Moment& moment) {
  const Track<Value>& track = moment.instances[instance].object->*track_;
  if (track.empty()) {
    if (slot / kLanes * kAxes < values_.size()) put_in_rows(values_.data(), slot, fallback_);
    return;
  }
  make_room_for_value(slot);
  if (track.size() == 1) {
    put_in_rows(values_.data(), slot, own_value(track.front(), instance, moment));
    return;
  }
  make_room_for_segment(slot);
  set_lane(keyed_[slot / kLanes], slot, true);
  Cursor& cursor = cursors_[slot];
  cursor.keys = track.data();
  cursor.count = static_cast<std::uint32_t>(track.size());
  cursor.instance = instance;
  seek(cursor, moment);
  enter_segment(slot, moment.time);
}

template <class Value>
void TrackColumn<Value>::remove(std::uint32_t slot) {
  if (slot / kLanes >= keyed_.size()) return;
  set_lane(keyed_[slot / kLanes], slot, false);
  set_lane(moving_[slot / kLanes], slot, false);
}

template <class Value>
void TrackColumn<Value>::clear() {
  values_.clear();
  keyed_.clear();
  moving_.clear();
}

template <class Value>
void TrackColumn<Value>::pass_keys(const Moment& moment, std::span<LaneMask> changed,
                                   std::vector<std::uint32_t>& scratch) {
  if (keyed_.empty()) return;
  const auto now = static_cast<std::uint32_t>(moment.time.units);
  scratch.clear();
  find_expired(keyed_, windows_.data(), now, scratch);
  const std::span<std::uint32_t> expired = scratch;

  // Those whose stops have run out queue at the front of the list while their keys are fetched.
  constexpr std::size_t kCursorsAhead = 8;
  constexpr std::size_t kLongestQueue = 12;
  std::size_t queued = 0;
  std::size_t served = 0;
  const auto serve = [&](std::uint32_t slot) {
    move_on(cursors_[slot], moment);
    enter_segment(slot, moment.time);
  };
  for (std::size_t i = 0; i < std::min(kCursorsAhead, expired.size()); ++i)
    prefetch(&cursors_[expired[i]]);
  for (std::size_t i = 0; i < expired.size(); ++i) {
    if (i + kCursorsAhead < expired.size()) prefetch(&cursors_[expired[i + kCursorsAhead]]);
    const std::uint32_t slot = expired[i];
    const Cursor& cursor = cursors_[slot];
    changed[slot / kLanes] |= lane_bit(slot);
    if (cursor.holds(moment.time)) {
      enter_segment(slot, moment.time);
      continue;
    }
    const std::uint32_t next = std::min(cursor.passed + kNewStops, cursor.count);
    prefetch(cursor.keys + next, std::min(kNewStops, cursor.count - next));
    expired[queued++] = slot;
    if (queued - served > kLongestQueue) serve(expired[served++]);
  }
  while (served < queued) serve(expired[served++]);
}

template <class Value>
void TrackColumn<Value>::blend(LevelTime time, std::span<LaneMask> changed) {
  if (moving_.empty()) return;
  blend_segments({kAxes, moving_, windows_.data(), eases_.data(), from_.data(), to_.data()},
                 static_cast<std::uint32_t>(time.units), values_.data());
  for (std::size_t block = 0; block < moving_.size(); ++block) changed[block] |= moving_[block];
}

template <class Value>
void TrackColumn<Value>::make_room_for_value(std::uint32_t slot) {
  while (values_.size() <= slot / kLanes * kAxes) {
    values_.insert(values_.end(), fallback_rows_.begin(), fallback_rows_.end());
  }
}

template <class Value>
void TrackColumn<Value>::make_room_for_segment(std::uint32_t slot) {
  const std::size_t blocks = slot / kLanes + 1;
  if (blocks <= keyed_.size()) return;
  keyed_.resize(blocks);
  moving_.resize(blocks);
  windows_.resize(blocks);
  eases_.resize(blocks);
  from_.resize(blocks * kAxes);
  to_.resize(blocks * kAxes);
  cursors_.resize(blocks * kLanes);
}

template <class Value>
inline auto TrackColumn<Value>::own_value(const Key<Value>& key, InstanceIndex instance,
                                          const Moment& moment) const -> Plain {
  if (const Plain* plain = std::get_if<Plain>(&key.value)) return *plain;
  return rolled(key.value, {dice_of(moment.instances[instance], moment.seed), id_, key.time});
}

// All but the first, which they follow.
template <class Value>
inline void TrackColumn<Value>::read_stops(Cursor& cursor, const Moment& moment) const {
  const LevelTime start = moment.instances[cursor.instance].start;
  Plain value = cursor.stops.front().value;
  const std::uint32_t keys_left = cursor.count - cursor.passed;
#pragma GCC unroll 5
  for (std::uint32_t i = 0; i < kNewStops; ++i) {
    if (i >= keys_left) {
      cursor.stops[i + 1] = {kLongAfter, value};
      continue;
    }
    const Key<Value>& key = cursor.keys[cursor.passed + i];
    const Plain own = own_value(key, cursor.instance, moment);
    value = key.relative && cursor.passed + i > 0 ? value + own : own;
    cursor.stops[i + 1] = {start + key.time, value};
    cursor.eases[i] = key.ease.kind;
  }
}

template <class Value>
void TrackColumn<Value>::seek(Cursor& cursor, const Moment& moment) const {
  const Instance& instance = moment.instances[cursor.instance];
  const Track<Value>& track = instance.object->*track_;
  const LevelTime time = moment.time - instance.start;
  const bool is_near_start = track.size() < kNewStops || time < track[kNewStops - 1].time;
  if (is_near_start) {
    cursor.passed = 0;
    cursor.stops.front() = {kLongBefore};
  } else {
    const auto next = std::ranges::upper_bound(track, time, {}, &Key<Value>::time);
    cursor.passed = static_cast<std::uint32_t>(next - track.begin());
    cursor.stops.front() = {instance.start + next[-1].time,
                            value_of_key(track, next[-1], id_, dice_of(instance, moment.seed))};
  }
  read_stops(cursor, moment);
}

// Reads on from the last stop, and searches when time has gone further, or back.
template <class Value>
inline void TrackColumn<Value>::move_on(Cursor& cursor, const Moment& moment) const {
  if (cursor.stops.back().time <= moment.time) {
    cursor.stops.front() = cursor.stops.back();
    cursor.passed += kNewStops;
    read_stops(cursor, moment);
  }
  if (!cursor.holds(moment.time)) seek(cursor, moment);
}

// One that stands still, or that the kernels cannot blend. Such a one is blended here, and holds
// for this instant alone.
template <class Value>
void TrackColumn<Value>::enter_odd_segment(std::uint32_t slot, std::uint32_t stop, LevelTime now) {
  const Cursor& cursor = cursors_[slot];
  const auto [begin, from] = cursor.stops[stop];
  const auto [end, to] = cursor.stops[stop + 1];
  if (begin == kLongBefore) return hold(slot, to, begin, end, now);
  if (end == kLongAfter) return hold(slot, from, begin, end, now);
  const bool is_flat = cursor.eases[stop] == EaseKind::constant || from == to;
  if (is_flat && is_unchanged_by_blending(from, to)) return hold(slot, from, begin, end, now);

  const Ease& ease = cursor.keys[cursor.passed + stop].ease;
  const float share = eased(ease, progress_of(now - begin, end - begin));
  hold(slot, now == begin ? from : mix(from, to, share), now, now + LevelTime{1}, now);
}

// The slot's stops must hold `now`.
template <class Value>
inline void TrackColumn<Value>::enter_segment(std::uint32_t slot, LevelTime now) {
  const Cursor& cursor = cursors_[slot];
  // Counted, since where a search would end is seldom foreseen.
  std::uint32_t left = 0;
#pragma GCC unroll 4
  for (std::uint32_t i = 1; i < kNewStops; ++i) left += cursor.stops[i].time <= now ? 1 : 0;
  const Stop* const from = &cursor.stops[left];
  const Stop* const to = from + 1;
  const EaseKind kind = cursor.eases[left];
  const LevelTime begin = from->time;
  const LevelTime end = to->time;
  if (kind == EaseKind::constant || kind == EaseKind::bezier || end - begin > kLongestStep ||
      from->value == to->value) [[unlikely]] {
    return enter_odd_segment(slot, left, now);
  }
  put_in_rows(from_.data(), slot, from->value);
  put_in_rows(to_.data(), slot, to->value);
  set_window(slot, begin, end);
  eases_[slot / kLanes][slot % kLanes] = kEaseCodes[static_cast<std::size_t>(kind)];
  moving_[slot / kLanes] |= lane_bit(slot);
}

template <class Value>
inline void TrackColumn<Value>::set_window(std::uint32_t slot, LevelTime from, LevelTime until) {
  WindowRows& windows = windows_[slot / kLanes];
  windows.begin[slot % kLanes] = static_cast<std::uint32_t>(from.units);
  windows.last[slot % kLanes] = static_cast<std::int32_t>((until - from).units - 1);
}

template <class Value>
void TrackColumn<Value>::hold(std::uint32_t slot, Plain value, LevelTime from, LevelTime until,
                              LevelTime now) {
  put_in_rows(values_.data(), slot, value);
  set_window(slot, std::max(from, now - kLongestHold), std::min(until, now + kLongestHold));
  set_lane(moving_[slot / kLanes], slot, false);
}

template class TrackColumn<NumberValue>;
template class TrackColumn<VectorValue>;

}  // namespace tutti
