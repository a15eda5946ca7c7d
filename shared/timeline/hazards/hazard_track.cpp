#include "shared/timeline/hazards/hazard_track.hpp"

#include "shared/timeline/exact/track.hpp"

namespace tutti {
namespace {

constexpr int kEaseBins = 256;
constexpr std::ptrdiff_t kKeysAhead = 16;
constexpr std::ptrdiff_t kMostSweptKeys = 128 * kPeriods;
constexpr std::ptrdiff_t kLongestRelativeRun = 128;
constexpr Vec2 kUnknownPair{NAN, NAN};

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

using EaseEnvelopes = std::array<EaseEnvelope, kNamedEases>;

[[gnu::noinline]] const EaseEnvelopes& named_envelopes() {
  static const EaseEnvelopes envelopes = [] {
    EaseEnvelopes made;
    for (int i = 0; i < kNamedEases; ++i) made[i] = envelope_of(static_cast<EaseKind>(i));
    return made;
  }();
  return envelopes;
}

// The curve stays between its handles' heights, and rises throughout if they lie from 0 to 1.
[[gnu::noinline]] ShareRange bezier_range(const Ease& ease, float first, float last) {
  const auto [lowest, highest] = std::minmax({0.0F, 1.0F, ease.handles[1], ease.handles[3]});
  if (lowest < 0 || highest > 1) return {lowest - kRisingSlack, highest + kRisingSlack};
  return {eased(ease, min_of(first, 0x1.fffffep-1F)) - kRisingSlack,
          eased(ease, last) + kRisingSlack};
}

ShareRange shares_of(const EaseEnvelopes& envelopes, const Ease& ease, float first, float last) {
  if (ease.kind == EaseKind::bezier) [[unlikely]] {
    return bezier_range(ease, first, last);
  }
  const EaseEnvelope& envelope = envelopes[static_cast<std::size_t>(ease.kind)];
  return {envelope[static_cast<int>(first * kEaseBins)].low,
          envelope[static_cast<int>(last * kEaseBins)].high};
}

Vec2 as_pair(Vec2 vector) { return vector; }
Vec2 as_pair(float number) { return {number, number}; }

// The least x, y, -x and -y of some points, so that one minimum joins two hulls.
using Hull = Float4;
using Hulls = std::array<Hull, kPeriods>;

constexpr Hull kEmptyHull{INFINITY, INFINITY, INFINITY, INFINITY};

Hull hull_of(Vec2 point) { return Hull{point.x, point.y, point.x, point.y} * Hull{1, 1, -1, -1}; }

// The periods after the first `count` have the hull `rest`.
Areas areas_of(Hulls& hulls, std::size_t count, Hull rest) {
  std::fill(hulls.begin() + count, hulls.end(), rest);
  const auto side = [&](int part) {
    return Float8::from([&](std::size_t period) { return hulls[period][part]; });
  };
  return Areas::between({side(0), side(1)}, {-side(2), -side(3)});
}

// The way from one key to the next. Even as it rounds, `mix` moves one way with its share, so the
// ends of the shares bound it. Their slack takes in the keys themselves.
class Stride {
 public:
  Stride(Hull from, Hull to) : from_(from), change_(to - from) {
    if (std::isfinite(change_[0] + change_[1])) return;
    from_ = -kEmptyHull;  // Everywhere, since a minimum would overlook a NaN.
    change_ = Hull{};
  }

  [[nodiscard]] Hull hull(ShareRange shares) const {
    return min_of(from_ + change_ * shares.low, from_ + change_ * shares.high);
  }

 private:
  Hull from_;
  Hull change_;
};

template <class Value>
Vec2 rolled_pair(const Key<Value>& key, const TrackQuery& query) {
  if (const auto* plain = std::get_if<0>(&key.value)) [[likely]] {
    return as_pair(*plain);
  }
  if (query.dice == nullptr) return kUnknownPair;
  return as_pair(rolled(key.value, {*query.dice, query.id, key.time}));
}

// Sums a run of relative keys in the order that `value_of_key` does, so to the same bits.
template <class Value>
[[gnu::noinline]] Vec2 summed_pair(const Key<Value>* front, const Key<Value>* key,
                                   const TrackQuery& query) {
  const Key<Value>* term = key;
  for (; term->relative && term != front; --term) {
    if (key - term > kLongestRelativeRun) return kUnknownPair;
  }
  Vec2 sum = rolled_pair(*term, query);
  while (term != key) sum = sum + rolled_pair(*++term, query);
  return sum;
}

// As `progress_of`, but it may round to 1. It is 0 before the segment.
template <class Value>
float progress_in(const Key<Value>* segment, LevelTime time) {
  return static_cast<float>(std::max<std::int64_t>((time - segment->time).units, 0)) /
         static_cast<float>((segment[1].time - segment->time).units);
}

// The last key at or before `time`, or else the first. Halving would miss the processor's cache at
// every step, so it starts from the likely one, in steps that double.
template <class Value>
const Key<Value>* key_at(const Track<Value>& track, LevelTime time, LevelTime span) {
  const std::ptrdiff_t size = std::ssize(track);
  std::ptrdiff_t low = likely_key(size, time, span);
  std::ptrdiff_t high = low + 1;
  for (std::ptrdiff_t step = 1; low > 0 && track[low].time > time; step *= 2) {
    high = low;
    low -= std::min(step, low);
  }
  for (std::ptrdiff_t step = 1; high < size && track[high].time <= time; step *= 2) {
    low = high;
    high = std::min(high + step, size);
  }
  const Key<Value>* keys = track.data();
  return std::ranges::upper_bound(keys + low + 1, keys + high, time, {}, &Key<Value>::time) - 1;
}

// Walks keys and edges together from `key`, whose value is `from`, and gives each period the hull
// of the parts of segments that lie in it. `query` is a copy, which no store can change.
template <class Value>
Areas sweep(const Track<Value>& track, const Key<Value>* key, Hull from, TrackQuery query) {
  const EaseEnvelopes& envelopes = named_envelopes();
  const auto edge = [&](std::size_t number) { return query.periods.edges[number] - query.start; };
  const Key<Value>* const back = &track.back();
  const Key<Value>* const limit = key + std::min(kMostSweptKeys, back - key);
  const LevelTime last_edge = edge(kPeriods);
  Hulls hulls;
  Hull open = kEmptyHull;  // This covers the period so far, which lasts until `end`.
  std::size_t period = 0;
  LevelTime end = edge(1);
  for (float entered = progress_in(key, edge(0)); key != limit; ++key, entered = 0) {
    __builtin_prefetch(key + std::min(kKeysAhead, back - key));
    Hull to = hull_of(rolled_pair(key[1], query));
    if (key[1].relative) [[unlikely]] {
      to += from;
    }
    const Stride stride{from, to};
    while (end < key[1].time) {
      const float left = progress_in(key, end);
      open = min_of(open, stride.hull(shares_of(envelopes, key[1].ease, entered, left)));
      hulls[period++] = open;
      if (end == last_edge) return areas_of(hulls, period, open);
      open = kEmptyHull;
      entered = left;
      end = edge(period + 1);
    }
    open = min_of(open, stride.hull(shares_of(envelopes, key[1].ease, entered, 1)));
    from = to;
  }
  if (key != back) return Areas::unknown();
  hulls[period] = open;
  return areas_of(hulls, period + 1, Stride{from, from}.hull({}));
}

template <class Value>
Areas areas_of_keys(const Track<Value>& track, const TrackQuery& query) {
  const auto& edges = query.periods.edges;
  const Key<Value>* key =
      track.size() == 1 ? track.data() : key_at(track, edges.front() - query.start, query.span);
  const Vec2 from =
      key->relative ? summed_pair(track.data(), key, query) : rolled_pair(*key, query);
  const bool is_still = key == &track.back() || edges.back() - query.start <= key->time;
  return is_still ? Areas::at(from).widened() : sweep(track, key, hull_of(from), query);
}

}  // namespace

ShareRange eased_range(const Ease& ease, float first, float last) {
  return shares_of(named_envelopes(), ease, first, last);
}

[[gnu::flatten]] Vec2 farthest_from(Vec2 origin, const Track<VectorValue>& track, TrackId id,
                                    const Dice* dice) {
  const EaseEnvelopes& envelopes = named_envelopes();
  const Periods unused{};
  const TrackQuery query{id, dice, unused};
  Hull from = hull_of(rolled_pair(track.front(), query));
  Hull all = Stride{from, from}.hull({});
  for (const Key<VectorValue>& key : std::span{track}.subspan(1)) {
    __builtin_prefetch(&key + std::min(kKeysAhead, &track.back() - &key));
    const Hull own = hull_of(rolled_pair(key, query));
    const Hull to = key.relative ? own + from : own;
    all = min_of(all, Stride{from, to}.hull(shares_of(envelopes, key.ease, 0, 1)));
    from = to;
  }
  const Hull beyond = hull_of(origin) - all;
  const Vec2 farthest{max_of(beyond[0], beyond[2]), max_of(beyond[1], beyond[3])};
  if (!is_finite(farthest)) return kUnknownPair;
  return farthest * (1 + 2 * Area::kRelativeSlack) + Vec2{1, 1} * Area::kAbsoluteSlack;
}

[[gnu::flatten, gnu::noinline]] Areas track_areas(const Track<NumberValue>& track,
                                                  const TrackQuery& query) {
  return areas_of_keys(track, query);
}

[[gnu::flatten, gnu::noinline]] Areas track_areas(const Track<VectorValue>& track,
                                                  const TrackQuery& query) {
  return areas_of_keys(track, query);
}

}  // namespace tutti
