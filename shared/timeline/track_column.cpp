#include "shared/timeline/track_column.hpp"

#include <bit>

#include "shared/timeline/track.hpp"

namespace tutti {
namespace {

// A held value is looked at again after this long, so that its window fits 32 bits.
constexpr LevelTime kLongestHold{1 << 29};

void put_in_rows(Row<float>* rows, std::uint32_t slot, float value) {
  rows[slot / kLanes][slot % kLanes] = value;
}

void put_in_rows(Row<float>* rows, std::uint32_t slot, Vec2 value) {
  Row<float>* pair = rows + std::size_t{slot / kLanes} * 2;
  pair[0][slot % kLanes] = value.x;
  pair[1][slot % kLanes] = value.y;
}

template <class Plain>
Plain get_from_rows(const Row<float>* rows, std::uint32_t slot) {
  if constexpr (std::is_same_v<Plain, float>) {
    return rows[slot / kLanes][slot % kLanes];
  } else {
    const Row<float>* pair = rows + std::size_t{slot / kLanes} * 2;
    return {pair[0][slot % kLanes], pair[1][slot % kLanes]};
  }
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
  cursors_[slot] = {.keys = track.data(),
                    .start = moment.instances[instance].start,
                    .count = static_cast<std::uint32_t>(track.size()),
                    .instance = instance};
  enter_segment(slot, seek(cursors_[slot], moment), moment.time);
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
  std::vector<std::uint32_t>& expired = scratch;
  expired.clear();
  find_expired(keyed_, windows_.data(), now, expired);

  // The keys have mostly left the cache since the last one passed, so they are sent for early.
  constexpr std::size_t kAhead = 12;
  for (const std::uint32_t slot : expired) __builtin_prefetch(&cursors_[slot]);
  for (std::size_t i = 0; i < expired.size() + kAhead; ++i) {
    if (i < expired.size()) {
      const Cursor& cursor = cursors_[expired[i]];
      __builtin_prefetch(cursor.keys + cursor.passed);
      __builtin_prefetch(cursor.keys + std::min(cursor.passed + 1, cursor.count));
      __builtin_prefetch(cursor.keys + std::min(cursor.passed + 2, cursor.count));
    }
    if (i < kAhead) continue;
    const std::uint32_t slot = expired[i - kAhead];
    renew(slot, moment);
    changed[slot / kLanes] |= lane_bit(slot);
  }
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

// The value of the first key that has not passed, from that of the one before it.
template <class Value>
inline auto TrackColumn<Value>::next_value(const Cursor& cursor, Plain previous,
                                           const Moment& moment) const -> Plain {
  if (cursor.passed == cursor.count) return previous;
  const Key<Value>& key = cursor.keys[cursor.passed];
  const Plain own = own_value(key, cursor.instance, moment);
  return key.relative ? previous + own : own;
}

template <class Value>
auto TrackColumn<Value>::seek(Cursor& cursor, const Moment& moment) const -> Ends {
  const Instance& instance = moment.instances[cursor.instance];
  const Track<Value>& track = instance.object->*track_;
  const auto next =
      std::ranges::upper_bound(track, moment.time - cursor.start, {}, &Key<Value>::time);
  cursor.passed = static_cast<std::uint32_t>(next - track.begin());
  const Key<Value>& key = cursor.passed == 0 ? *next : *(next - 1);
  const Plain from = key.relative ? value_of_key(track, key, id_, dice_of(instance, moment.seed))
                                  : own_value(key, cursor.instance, moment);
  return {from, cursor.passed == 0 ? from : next_value(cursor, from, moment)};
}

// Steps over a few keys, and searches when time has gone further, or back.
template <class Value>
inline void TrackColumn<Value>::renew(std::uint32_t slot, const Moment& moment) {
  constexpr int kMostSteps = 4;
  Cursor& cursor = cursors_[slot];
  const LevelTime time = moment.time - cursor.start;
  const auto is_behind = [&] {
    return cursor.passed < cursor.count && cursor.keys[cursor.passed].time <= time;
  };
  Ends ends{{}, get_from_rows<Plain>(to_.data(), slot)};
  int steps = 0;
  for (; steps < kMostSteps && is_behind(); ++steps) {
    ++cursor.passed;
    ends = {ends.to, next_value(cursor, ends.to, moment)};
  }
  if (steps == 0 && (cursor.passed == 0 || cursor.keys[cursor.passed - 1].time <= time)) {
    ends.from = get_from_rows<Plain>(from_.data(), slot);
  } else if (steps == 0 || steps == kMostSteps) {
    ends = seek(cursor, moment);
  }
  enter_segment(slot, ends, moment.time);
}

template <class Value>
inline void TrackColumn<Value>::enter_segment(std::uint32_t slot, Ends ends, LevelTime now) {
  const Cursor& cursor = cursors_[slot];
  const bool is_before = cursor.passed == 0;
  const bool is_after = cursor.passed == cursor.count;
  const LevelTime begin =
      is_before ? now - kLongestHold : cursor.start + cursor.keys[cursor.passed - 1].time;
  const LevelTime end =
      is_after ? now + kLongestHold : cursor.start + cursor.keys[cursor.passed].time;
  put_in_rows(from_.data(), slot, ends.from);
  put_in_rows(to_.data(), slot, ends.to);
  if (is_before || is_after) return hold(slot, ends.from, begin, end, now);

  const Ease& ease = cursor.keys[cursor.passed].ease;
  const bool is_flat = ease.kind == EaseKind::constant || ends.from == ends.to;
  if (is_flat && is_unchanged_by_blending(ends.from, ends.to)) {
    return hold(slot, ends.from, begin, end, now);
  }
  // What the kernels cannot blend is blended here, and holds for this instant alone.
  if (ease.kind == EaseKind::constant || ease.kind == EaseKind::bezier ||
      end - begin > kLongestStep) {
    const float share = eased(ease, progress_of(now - begin, end - begin));
    const Plain value = now == begin ? ends.from : mix(ends.from, ends.to, share);
    return hold(slot, value, now, now + LevelTime{1}, now);
  }
  set_window(slot, begin, end);
  eases_[slot / kLanes][slot % kLanes] = ease_code(ease.kind);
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
