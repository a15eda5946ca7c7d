#include "shared/timeline/hazard_track.hpp"

#include "shared/timeline/track.hpp"

namespace tutti {
namespace {

constexpr int kEaseBins = 256;
constexpr std::ptrdiff_t kLongestWalk = 16;
constexpr std::ptrdiff_t kLongestRelativeRun = 128;

// A rising ease errs only by rounding. The others turn between two samples: the sharpest turn is a
// bounce, which leaves the floor at a slope of 5.5.
constexpr float kRisingSlack = 1e-5F;
constexpr float kTurningSlack = 6.0F / kEaseBins / 2;

// For each bin of progress: the least share from there on, and the greatest up to there. A
// progress of 1 has a bin of its own, the same as the one before.
using EaseEnvelope = std::array<ShareRange, kEaseBins + 1>;

EaseEnvelope envelope_of(EaseKind kind) {
  const float slack = kind >= EaseKind::in_back ? kTurningSlack : kRisingSlack;
  const auto at_edge = [&](int edge) {
    return eased({kind}, static_cast<float>(edge) / kEaseBins);
  };
  EaseEnvelope envelope;
  ShareRange seen{.low = 1, .high = 0};
  for (int bin = 0; bin < kEaseBins; ++bin) {
    const int mirrored = kEaseBins - 1 - bin;
    seen = {min_of(seen.low, at_edge(mirrored)), max_of(seen.high, at_edge(bin + 1))};
    envelope[mirrored].low = seen.low - slack;
    envelope[bin].high = seen.high + slack;
  }
  envelope[kEaseBins] = envelope[kEaseBins - 1];
  return envelope;
}

[[gnu::noinline]] std::vector<EaseEnvelope> named_envelopes() {
  std::vector<EaseEnvelope> envelopes(kNamedEases);
  for (int i = 0; i < kNamedEases; ++i) envelopes[i] = envelope_of(static_cast<EaseKind>(i));
  return envelopes;
}

// The curve stays between its handles' heights, and rises throughout if they lie from 0 to 1.
[[gnu::noinline]] ShareRange bezier_range(const Ease& ease, float first, float last) {
  const auto [lowest, highest] = std::minmax({0.0F, 1.0F, ease.handles[1], ease.handles[3]});
  if (lowest < 0 || highest > 1) return {lowest - kRisingSlack, highest + kRisingSlack};
  return {eased(ease, min_of(first, 0x1.fffffep-1F)) - kRisingSlack,
          eased(ease, last) + kRisingSlack};
}

Vec2 as_pair(Vec2 vector) { return vector; }
Vec2 as_pair(float number) { return {number, number}; }

class Hull {
 public:
  void add(Vec2 point) {
    low_ = {min_of(low_.x, point.x), min_of(low_.y, point.y)};
    high_ = {max_of(high_.x, point.x), max_of(high_.y, point.y)};
    doubt_ = doubt_ + point * 0;
  }
  [[nodiscard]] Area area() const { return Area::between(low_ + doubt_, high_); }

 private:
  Vec2 low_{INFINITY, INFINITY};
  Vec2 high_{-INFINITY, -INFINITY};
  Vec2 doubt_;  // Zero, or NaN once a point was not finite, which comparing would overlook.
};

template <class Value>
Vec2 rolled_pair(const Key<Value>& key, const TrackQuery& query) {
  if (const auto* plain = std::get_if<0>(&key.value)) return as_pair(*plain);
  if (query.dice == nullptr) return Area::unknown().center;
  return as_pair(rolled(key.value, {*query.dice, query.id, key.time}));
}

// Sums a run of relative keys in the order that `value_of_key` does, so to the same bits.
template <class Value>
[[gnu::noinline]] Vec2 summed_pair(const Key<Value>* front, const Key<Value>* key,
                                   const TrackQuery& query) {
  const Key<Value>* term = key;
  for (; term->relative && term != front; --term) {
    if (key - term > kLongestRelativeRun) return Area::unknown().center;
  }
  Vec2 sum = rolled_pair(*term, query);
  while (term != key) sum = sum + rolled_pair(*++term, query);
  return sum;
}

template <class Value>
Vec2 pair_of_key(const Track<Value>& track, const Key<Value>* key, const TrackQuery& query) {
  const auto* plain = std::get_if<0>(&key->value);
  if (plain != nullptr && !key->relative) [[likely]] {
    return as_pair(*plain);
  }
  return summed_pair(track.data(), key, query);
}

// As `progress_of`, but it may round to 1.
template <class Value>
float progress_in(const Key<Value>* segment, LevelTime time) {
  return static_cast<float>((time - segment->time).units) /
         static_cast<float>((segment[1].time - segment->time).units);
}

// The last key at or before `time`, or else the first. A search would miss the processor's cache at
// every step, so it walks on from the hint where that is near.
template <class Value>
const Key<Value>* key_at(const Track<Value>& track, LevelTime time, std::size_t hint) {
  const Key<Value>* const back = &track.back();
  const Key<Value>* key = hint < track.size() ? &track[hint] : track.data();
  if (key->time <= time) {
    for (const Key<Value>* const limit = key + std::min(kLongestWalk, back - key); key != limit;
         ++key) {
      if (time < key[1].time) return key;
    }
    if (key == back) return key;
  } else if (key != track.data() && key[-1].time <= time) {
    return key - 1;
  }
  const auto next = std::ranges::upper_bound(track, time, {}, &Key<Value>::time);
  return next == track.begin() ? track.data() : &*(next - 1);
}

// Even as it rounds, `mix` moves one way with its share, so the ends of the shares bound it. Their
// slack takes in the keys themselves.
template <class Value>
Area area_of_keys(const Track<Value>& track, const TrackQuery& query, std::uint32_t& hint) {
  const auto [first, last] = query.period;
  const Key<Value>* const back = &track.back();
  const Key<Value>* const start = key_at(track, first, hint);
  Vec2 from = pair_of_key(track, start, query);
  hint = static_cast<std::uint32_t>(start - track.data());
  if (start == back || last <= start->time) return Area{from}.widened();

  Hull hull;
  float entered = progress_in(start, std::max(first, start->time));
  for (const Key<Value>* key = start; key - start <= query.most_keys; ++key) {
    __builtin_prefetch(key + std::min(kLongestWalk, back - key));
    const Vec2 to = pair_of_key(track, key + 1, query);
    const bool ends_here = last < key[1].time;
    const ShareRange shares =
        eased_range(key[1].ease, entered, ends_here ? progress_in(key, last) : 1);
    hull.add(mix(from, to, shares.low));
    hull.add(mix(from, to, shares.high));
    if (ends_here || key + 1 == back) {
      hint = static_cast<std::uint32_t>(key - track.data());
      return hull.area();
    }
    from = to;
    entered = 0;
  }
  return Area::unknown();
}

}  // namespace

ShareRange eased_range(const Ease& ease, float first, float last) {
  if (ease.kind == EaseKind::bezier) return bezier_range(ease, first, last);
  static const std::vector<EaseEnvelope> envelopes = named_envelopes();
  const EaseEnvelope& envelope = envelopes[static_cast<std::size_t>(ease.kind)];
  return {envelope[static_cast<int>(first * kEaseBins)].low,
          envelope[static_cast<int>(last * kEaseBins)].high};
}

[[gnu::flatten]] Area track_area(const Track<NumberValue>& track, const TrackQuery& query,
                                 std::uint32_t& hint) {
  return area_of_keys(track, query, hint);
}

[[gnu::flatten]] Area track_area(const Track<VectorValue>& track, const TrackQuery& query,
                                 std::uint32_t& hint) {
  return area_of_keys(track, query, hint);
}

}  // namespace tutti
