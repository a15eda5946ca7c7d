#pragma once

#include "shared/math/affine.hpp"

namespace tutti {

// In pixels, from the top left of the target; +y is down.
struct Rect {
  Vec2 corner;
  Vec2 size;

  static constexpr Rect around(Vec2 center, Vec2 size) { return {center - size * 0.5F, size}; }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
  [[nodiscard]] constexpr Vec2 center() const { return corner + size * 0.5F; }
  [[nodiscard]] constexpr Rect inset(Vec2 margin) const {
    return {corner + margin, size - margin * 2};
  }
};

// The largest rectangle of that width to height in the middle of `space`.
constexpr Rect fit_ratio(const Rect& space, float ratio) {
  const float height = min_of(space.size.y, space.size.x / ratio);
  return Rect::around(space.center(), {height * ratio, height});
}

}  // namespace tutti
