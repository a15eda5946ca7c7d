#pragma once

#include <cmath>

// Arithmetic that gives the same bits on every machine: vectors, colours, easings, meshes, and in
// trig.hpp our own sine and power of two, since those of the C library differ between systems.
namespace tutti {

// Compare-and-select, so that scalar and vector code agree on zeros and NaNs.
constexpr float min_of(float a, float b) { return b < a ? b : a; }
constexpr float max_of(float a, float b) { return a < b ? b : a; }
constexpr float clamp_to(float value, float low, float high) {
  return min_of(max_of(value, low), high);
}
constexpr float mix(float from, float to, float share) { return from + (to - from) * share; }

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
  friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
  friend constexpr Vec2 operator*(Vec2 v, float factor) { return {v.x * factor, v.y * factor}; }
  friend constexpr Vec2 operator/(Vec2 v, float divisor) { return {v.x / divisor, v.y / divisor}; }
};

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline bool is_finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }
constexpr Vec2 mix(Vec2 from, Vec2 to, float share) { return from + (to - from) * share; }

struct Circle {
  Vec2 center;
  float radius = 0;
};

}  // namespace tutti
