#pragma once

#include <cstdint>

#include "shared/timeline/scene.hpp"

namespace tutti {

// One tick of one player's will, in 32 bits: dash, whether it is a cursor, and two signed 15-bit
// axes. Every pattern is legal, so no input can ask for more than the rules allow.
class Input {
 public:
  constexpr Input() = default;  // Stand still.
  static constexpr Input from_bits(std::uint32_t bits) { return Input{bits}; }

  // `direction` is in the view's axes, as keys and sticks are. A length over 1 counts as 1.
  static Input moving(Vec2 direction, bool dash = false);
  // `point` runs from -1 to 1 on each axis of the view.
  static Input pointing(Vec2 point, bool dash = false);
  static Input pointing_at(Vec2 world, const View& view, bool dash = false);

  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  [[nodiscard]] constexpr bool dash() const { return (bits_ & kDashBit) != 0; }
  [[nodiscard]] constexpr bool is_cursor() const { return (bits_ & kCursorBit) != 0; }
  [[nodiscard]] constexpr Input without_dash() const { return Input{bits_ & ~kDashBit}; }

  // Never longer than 1. Zero for a cursor.
  [[nodiscard]] Vec2 direction() const;
  // In the world.
  [[nodiscard]] Vec2 cursor(const View& view) const;

  friend constexpr bool operator==(Input, Input) = default;

 private:
  static constexpr std::uint32_t kDashBit = 1;
  static constexpr std::uint32_t kCursorBit = 2;

  explicit constexpr Input(std::uint32_t bits) : bits_(bits) {}
  static Input from_axes(Vec2 axes, std::uint32_t flags);
  [[nodiscard]] Vec2 axes() const;

  std::uint32_t bits_ = 0;
};

}  // namespace tutti
