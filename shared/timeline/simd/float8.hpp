#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "shared/math/vec2.hpp"

// Numbers side by side, for bounds, which decide no hash. Vectors of four are what every 64-bit
// processor has, so unlike kernels.hpp this needs no dispatch and can be used inline.
namespace tutti {

using Float4 = float __attribute__((vector_size(16)));

inline Float4 min_of(Float4 a, Float4 b) { return b < a ? b : a; }
inline Float4 max_of(Float4 a, Float4 b) { return a < b ? b : a; }

inline Float4 magnitude(Float4 four) {
  using Words = std::uint32_t __attribute__((vector_size(16)));
  return std::bit_cast<Float4>(std::bit_cast<Words>(four) & 0x7fff'ffffU);
}

inline Float4 root_of(Float4 four) {
  return Float4{std::sqrt(four[0]), std::sqrt(four[1]), std::sqrt(four[2]), std::sqrt(four[3])};
}

class Float8 {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): a number stands for eight of itself.
  Float8(float all = 0) : Float8(Float4{all, all, all, all}, Float4{all, all, all, all}) {}

  // Lane i is `number(i)`.
  template <class Number>
  static Float8 from(const Number& number) {
    return {Float4{number(0), number(1), number(2), number(3)},
            Float4{number(4), number(5), number(6), number(7)}};
  }

  float operator[](std::size_t lane) const { return halves_[lane / 4][lane % 4]; }

  // Towards zero. Each must fit.
  [[nodiscard]] std::array<std::int32_t, 8> truncated() const {
    using Int4 = std::int32_t __attribute__((vector_size(16)));
    return std::bit_cast<std::array<std::int32_t, 8>>(
        std::array{__builtin_convertvector(front(), Int4), __builtin_convertvector(back(), Int4)});
  }
  [[nodiscard]] bool has_any_above(float limit) const {
    const auto above = (front() > limit) | (back() > limit);
    return (above[0] | above[1] | above[2] | above[3]) != 0;
  }
  // Itself in the lanes where `value` lies below `limit`, and elsewhere NaN.
  [[nodiscard]] Float8 where_below(const Float8& value, float limit) const {
    const Float4 nan{NAN, NAN, NAN, NAN};
    return {value.front() < limit ? front() : nan, value.back() < limit ? back() : nan};
  }

  friend Float8 operator-(const Float8& a) { return {-a.front(), -a.back()}; }
  friend Float8 operator+(const Float8& a, const Float8& b) {
    return {a.front() + b.front(), a.back() + b.back()};
  }
  friend Float8 operator-(const Float8& a, const Float8& b) {
    return {a.front() - b.front(), a.back() - b.back()};
  }
  friend Float8 operator*(const Float8& a, const Float8& b) {
    return {a.front() * b.front(), a.back() * b.back()};
  }
  friend Float8 min_of(const Float8& a, const Float8& b) {
    return {min_of(a.front(), b.front()), min_of(a.back(), b.back())};
  }
  friend Float8 max_of(const Float8& a, const Float8& b) {
    return {max_of(a.front(), b.front()), max_of(a.back(), b.back())};
  }
  friend Float8 magnitude(const Float8& a) { return {magnitude(a.front()), magnitude(a.back())}; }
  friend Float8 root_of(const Float8& a) { return {root_of(a.front()), root_of(a.back())}; }

 private:
  Float8(Float4 front, Float4 back) : halves_{front, back} {}
  [[nodiscard]] Float4 front() const { return halves_[0]; }
  [[nodiscard]] Float4 back() const { return halves_[1]; }

  std::array<Float4, 2> halves_;
};

struct Vec2x8 {
  Float8 x;
  Float8 y;

  static Vec2x8 all(Vec2 v) { return {v.x, v.y}; }
  Vec2 operator[](std::size_t lane) const { return {x[lane], y[lane]}; }

  friend Vec2x8 operator+(const Vec2x8& a, const Vec2x8& b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec2x8 operator-(const Vec2x8& a, const Vec2x8& b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec2x8 operator*(const Vec2x8& a, const Vec2x8& b) { return {a.x * b.x, a.y * b.y}; }
  friend Vec2x8 operator+(const Vec2x8& v, const Float8& term) { return {v.x + term, v.y + term}; }
  friend Vec2x8 operator*(const Vec2x8& v, const Float8& by) { return {v.x * by, v.y * by}; }
  friend Vec2x8 magnitude(const Vec2x8& v) { return {magnitude(v.x), magnitude(v.y)}; }
  friend Float8 length(const Vec2x8& v) { return root_of(v.x * v.x + v.y * v.y); }
};

}  // namespace tutti
