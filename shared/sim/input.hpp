#pragma once

#include <array>
#include <cstdint>
#include <optional>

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
  [[nodiscard]] constexpr Input with_dash(bool dash) const {
    return Input{(bits_ & ~kDashBit) | (dash ? kDashBit : 0)};
  }

  // A cursor travels in far fewer bits if it lies on a grid of 2,048 lines across the view.
  static constexpr int kGridBits = 11;
  using GridPoint = std::array<std::uint32_t, 2>;  // It wraps, so any bits above those are ignored.
  static Input at_grid_point(GridPoint point);
  // Gives nothing unless this is a cursor that lies on the grid.
  [[nodiscard]] std::optional<GridPoint> grid_point() const;
  // Moves a cursor to the nearest point of the grid, and leaves any other input as it is.
  [[nodiscard]] Input snapped_to_grid() const;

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

// A stick is read as one of these few positions, which travel in far fewer bits than others.
inline constexpr int kStickDirections = 32;
inline constexpr int kStickTilts = 4;
// `direction` counts anticlockwise from the right, and `tilt` runs from 0 to kStickTilts.
[[nodiscard]] Vec2 stick_position(int direction, int tilt);

}  // namespace tutti
