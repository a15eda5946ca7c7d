#pragma once

#include "shared/math/vec2.hpp"

namespace tutti {

// A 2x3 matrix, by columns: where the two axes and the origin land.
struct Affine {
  Vec2 x_axis{1, 0};
  Vec2 y_axis{0, 1};
  Vec2 origin;

  friend constexpr bool operator==(const Affine&, const Affine&) = default;
  [[nodiscard]] constexpr Vec2 direction(Vec2 v) const { return x_axis * v.x + y_axis * v.y; }
  [[nodiscard]] constexpr Vec2 point(Vec2 v) const { return origin + direction(v); }

  // Applies `inner` first.
  friend constexpr Affine operator*(const Affine& outer, const Affine& inner) {
    return {outer.direction(inner.x_axis), outer.direction(inner.y_axis),
            outer.point(inner.origin)};
  }
};

}  // namespace tutti
