#pragma once

#include "shared/timeline/simd/float8.hpp"

namespace tutti {

// Bounds are found for this many consecutive periods at once, one in each lane.
inline constexpr std::size_t kPeriods = 8;

// Every value that a vector may take. NaN stands for "unknown".
//
// Rounding is paid for once, where a value enters: widening adds a share of its magnitude, which
// sums and products hand down, and which outweighs the roundings of kDeepestBounded ancestors.
struct Area {
  static constexpr float kRelativeSlack = 0x1p-14F;
  static constexpr float kAbsoluteSlack = 1e-6F;
  static constexpr float kUnderflowSlack = 1e-12F;
  static constexpr int kDeepestBounded = 32;

  Vec2 center;
  Vec2 reach;  // From the centre to the sides.

  static Area around(const Circle& circle) {
    const float radius = std::abs(circle.radius);
    const auto widened = [radius](float center) {
      return radius + (std::abs(center) + radius) * kRelativeSlack + kAbsoluteSlack;
    };
    return {circle.center, {widened(circle.center.x), widened(circle.center.y)}};
  }

  [[nodiscard]] bool is_apart_from(const Area& other) const {
    const Vec2 offset = center - other.center;
    const Vec2 limit = reach + other.reach;
    return max_of(std::abs(offset.x) - limit.x, std::abs(offset.y) - limit.y) > 0;
  }
};

// An Area for each period; a number is held as a vector of two equal parts. Arithmetic on areas
// covers that on their members, and passes on what is unknown.
struct Areas {
  Vec2x8 center;
  Vec2x8 reach;

  static Areas unknown() { return {{NAN, NAN}, {NAN, NAN}}; }
  static Areas at(Vec2 point) { return {Vec2x8::all(point)}; }
  static Areas between(const Vec2x8& low, const Vec2x8& high) {
    return Areas{(low + high) * 0.5F, (high - low) * 0.5F}.widened();
  }

  Area operator[](std::size_t period) const { return {center[period], reach[period]}; }
  // NaN where the area is unknown or endless, and elsewhere zero.
  [[nodiscard]] Float8 doubts() const { return (center.x + center.y + reach.x + reach.y) * 0; }

  [[nodiscard]] Areas widened() const {
    return {center, reach + largest() * Area::kRelativeSlack + Area::kAbsoluteSlack};
  }
  [[nodiscard]] Vec2x8 largest() const { return magnitude(center) + reach; }
  [[nodiscard]] Areas x() const { return {{center.x, center.x}, {reach.x, reach.x}}; }
  [[nodiscard]] Areas y() const { return {{center.y, center.y}, {reach.y, reach.y}}; }
  [[nodiscard]] Areas quarter_turned() const { return {{-center.y, center.x}, {reach.y, reach.x}}; }

  // What it shares with another that covers the same values.
  [[nodiscard]] Areas cut_to(const Areas& other) const {
    const Vec2x8 low = center - reach;
    const Vec2x8 high = center + reach;
    const Vec2x8 least = other.center - other.reach;
    const Vec2x8 most = other.center + other.reach;
    return between({max_of(low.x, least.x), max_of(low.y, least.y)},
                   {min_of(high.x, most.x), min_of(high.y, most.y)});
  }

  friend Areas operator+(const Areas& a, const Areas& b) {
    return {a.center + b.center, a.reach + b.reach};
  }
  friend Areas operator-(const Areas& a, const Areas& b) {
    return {a.center - b.center, a.reach + b.reach};
  }
  friend Areas operator*(const Areas& a, const Areas& b) {
    return {a.center * b.center,
            magnitude(a.center) * b.reach + a.reach * b.largest() + Area::kUnderflowSlack};
  }
};

}  // namespace tutti
