#pragma once

#include "shared/math/vec2.hpp"

namespace tutti {

inline Vec2 magnitude(Vec2 v) { return {std::abs(v.x), std::abs(v.y)}; }

// Every value that a vector may take; a number is held as a vector of two equal parts. Arithmetic
// on areas covers that on their members. NaN stands for "unknown", and every operation passes it
// on.
//
// Rounding is paid for once, where a value enters: `between` adds a share of its magnitude, which
// sums and products hand down, and which outweighs the roundings of kDeepestBounded ancestors.
struct Area {
  static constexpr float kRelativeSlack = 0x1p-14F;
  static constexpr Vec2 kAbsoluteSlack{1e-6F, 1e-6F};
  static constexpr Vec2 kUnderflowSlack{1e-12F, 1e-12F};
  static constexpr int kDeepestBounded = 32;

  Vec2 center;
  Vec2 reach;  // From the centre to the sides.

  static constexpr Area unknown() { return {{NAN, NAN}, {NAN, NAN}}; }
  static Area between(Vec2 low, Vec2 high) {
    return Area{(low + high) * 0.5F, (high - low) * 0.5F}.widened();
  }

  [[nodiscard]] Area widened() const {
    return {center, reach + largest() * kRelativeSlack + kAbsoluteSlack};
  }
  [[nodiscard]] Vec2 largest() const { return magnitude(center) + reach; }
  [[nodiscard]] bool is_known() const { return is_finite(largest()); }
  [[nodiscard]] Area x() const { return {{center.x, center.x}, {reach.x, reach.x}}; }
  [[nodiscard]] Area y() const { return {{center.y, center.y}, {reach.y, reach.y}}; }
  [[nodiscard]] Area quarter_turned() const { return {{-center.y, center.x}, {reach.y, reach.x}}; }

  [[nodiscard]] bool is_apart_from(const Area& other) const {
    const Vec2 distance = magnitude(center - other.center);
    const Vec2 limit = reach + other.reach;
    return distance.x > limit.x || distance.y > limit.y;
  }

  // What it shares with another area that covers the same values.
  [[nodiscard]] Area cut_to(const Area& other) const {
    const Vec2 low = center - reach;
    const Vec2 high = center + reach;
    const Vec2 least = other.center - other.reach;
    const Vec2 most = other.center + other.reach;
    return between({max_of(low.x, least.x), max_of(low.y, least.y)},
                   {min_of(high.x, most.x), min_of(high.y, most.y)});
  }

  friend Area operator+(const Area& a, const Area& b) {
    return {a.center + b.center, a.reach + b.reach};
  }
  friend Area operator-(const Area& a, const Area& b) {
    return {a.center - b.center, a.reach + b.reach};
  }
  friend Area operator*(const Area& a, const Area& b) {
    return {a.center * b.center,
            magnitude(a.center) * b.reach + a.reach * b.largest() + kUnderflowSlack};
  }
};

}  // namespace tutti
