#include "shared/level_io/import/afterbeat/tracks.hpp"

#include <algorithm>

#include "shared/math/trig.hpp"

namespace tutti::afterbeat {
namespace {

// That game rounds to the nearest multiple and we round down, so ranges move up by half a step.
template <class Range>
Range rounded_range(Vec2 from, Vec2 to, float step) {
  const float size = std::abs(step);
  const Vec2 half{size / 2, size / 2};
  return {from + half, to + half, size};
}

// The factor is snapped there, the axes here: that is the same only if they are equally long.
RandomLine scaled_at_random(Vec2 value, const Keyframe& key, Losses& losses) {
  const float longer = max_of(std::abs(value.x), std::abs(value.y));
  const float shorter = min_of(std::abs(value.x), std::abs(value.y));
  const bool can_snap = shorter == 0 || shorter == longer;
  if (!can_snap && key.random_step != 0) losses.add("random factors that lost their step");
  return rounded_range<RandomLine>(value * key.random_end.x, value * key.random_end.y,
                                   can_snap ? longer * key.random_step : 0);
}

VectorValue randomised(Vec2 value, const Keyframe& key, Losses& losses) {
  switch (key.randomness) {
    case Randomness::none: return value;
    case Randomness::range:
      return rounded_range<RandomRect>(value, key.random_end, key.random_step);
    case Randomness::whole_range: return rounded_range<RandomRect>(value, key.random_end, 1);
    case Randomness::either: return Either<Vec2>{value, key.random_end};
    case Randomness::factor: return scaled_at_random(value, key, losses);
  }
  losses.add("keys with an unknown kind of randomness, made plain");
  return value;
}

NumberValue angle_of(const Keyframe& key, Losses& losses) {
  const auto range = [](const auto& area) -> NumberValue {
    const auto& [from, to, step] = area;
    return RandomNumber{radians(min_of(from.x, to.x)), radians(max_of(from.x, to.x)),
                        radians(step)};
  };
  const VectorValue value = randomised({key.value(0), 0}, key, losses);
  if (const auto* rect = std::get_if<RandomRect>(&value)) return range(*rect);
  if (const auto* line = std::get_if<RandomLine>(&value)) return range(*line);
  if (const auto* either = std::get_if<Either<Vec2>>(&value)) {
    return Either<float>{radians(either->first.x), radians(either->second.x)};
  }
  return radians(key.value(0));
}

}  // namespace

LevelTime level_time(double seconds) {
  constexpr double kFarthest = 1e6;
  return from_seconds(std::clamp(seconds, -kFarthest, kFarthest), kFps);
}

float radians(float degrees) { return degrees * (kPi / 180); }

std::uint8_t palette_slot(float index) {
  return static_cast<std::uint8_t>(clamp_to(index, 0, kPaletteSize - 1));
}

Ease ease_of(const Keyframe& key, Losses& losses) {
  if (key.ease.empty()) return {};
  if (key.ease == "Instant") return {EaseKind::constant};
  const std::optional<EaseKind> kind = find_ease(key.ease);
  if (!kind) losses.add("keys with an unknown ease, made Linear");
  if (kind == EaseKind::in_out_back ||
      (kind >= EaseKind::in_elastic && kind <= EaseKind::in_out_elastic)) {
    losses.add("InOutBack and Elastic keys, given the usual curves in place of that game's");
  }
  return {kind.value_or(EaseKind::linear)};
}

Track<VectorValue> vector_track(const Keyframes& keys, Losses& losses) {
  return track_of(keys, losses, [&](const Keyframe& key) {
    return randomised({key.value(0), key.value(1)}, key, losses);
  });
}

Track<NumberValue> angle_track(const Keyframes& keys, Losses& losses) {
  return track_of(keys, losses, [&](const Keyframe& key) { return angle_of(key, losses); });
}

// The sum is taken here as far as no roll is part of it; from there on the keys are relative.
Track<NumberValue> turn_track(const Keyframes& keys, Dialect dialect, Losses& losses) {
  Track<NumberValue> track = angle_track(keys, losses);
  double degrees = 0;
  bool sum_is_known = true;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const bool starts_afresh = i == 0 || (dialect == Dialect::current && keys[i].value(1) == 1);
    degrees = (starts_afresh ? 0 : degrees) + keys[i].value(0);
    sum_is_known = (starts_afresh || sum_is_known) && std::holds_alternative<float>(track[i].value);
    if (sum_is_known) track[i].value = radians(static_cast<float>(degrees));
    track[i].relative = !sum_is_known && !starts_afresh;
  }
  return track;
}

}  // namespace tutti::afterbeat
