#pragma once

#include "shared/math/vec2.hpp"

// Our own functions, because libm's last bit differs from one platform to the next.
namespace tutti {

inline constexpr float kPi = 3.14159265358979323846F;

// (cos, sin). Exactly (1, 0) for an angle of 0.
[[nodiscard]] Vec2 heading(float radians);
[[nodiscard]] float two_to_the(float exponent);

constexpr Vec2 rotate(Vec2 by_heading, Vec2 v) {
  return {by_heading.x * v.x - by_heading.y * v.y, by_heading.y * v.x + by_heading.x * v.y};
}

}  // namespace tutti
