#include "shared/sim/input.hpp"

#include <cmath>

#include "shared/math/trig.hpp"

namespace tutti {
namespace {

// Divides by 2, 3, 4, 5 and 10, so that the fractions people write come back exactly.
constexpr float kAxisUnit = 16380;
constexpr int kAxisBits = 15;
constexpr int kFirstAxisShift = 2;
constexpr int kFineBits = kAxisBits - Input::kGridBits;
constexpr std::uint32_t kGridMask = (1U << Input::kGridBits) - 1;

std::uint32_t axis_bits(float value) {
  const float scaled = std::isnan(value) ? 0 : clamp_to(value, -1, 1) * kAxisUnit;
  const auto whole = static_cast<std::int32_t>(scaled < 0 ? scaled - 0.5F : scaled + 0.5F);
  return static_cast<std::uint32_t>(whole) & ((1U << kAxisBits) - 1);
}

float axis_at(std::uint32_t bits, int shift) {
  const auto whole =
      static_cast<std::int32_t>(bits << (32 - kAxisBits - shift)) >> (32 - kAxisBits);
  return clamp_to(static_cast<float>(whole) / kAxisUnit, -1, 1);
}

}  // namespace

Input Input::from_axes(Vec2 axes, std::uint32_t flags) {
  return Input{flags | axis_bits(axes.x) << kFirstAxisShift |
               axis_bits(axes.y) << (kFirstAxisShift + kAxisBits)};
}

Input Input::moving(Vec2 direction, bool dash) {
  const float longest = max_of(std::abs(direction.x), std::abs(direction.y));
  return from_axes(longest > 1 ? direction / longest : direction, dash ? kDashBit : 0);
}

Input Input::pointing(Vec2 point, bool dash) {
  return from_axes(point, kCursorBit | (dash ? kDashBit : 0));
}

Input Input::pointing_at(Vec2 world, const View& view, bool dash) {
  const Vec2 local = rotate({view.heading.x, -view.heading.y}, world - view.center);
  return pointing({2 * local.x / view.size.x, 2 * local.y / view.size.y}, dash);
}

Input Input::at_grid_point(GridPoint point) {
  return Input{kCursorBit | (point[0] & kGridMask) << (kFirstAxisShift + kFineBits) |
               (point[1] & kGridMask) << (kFirstAxisShift + kAxisBits + kFineBits)};
}

std::optional<Input::GridPoint> Input::grid_point() const {
  const GridPoint point{bits_ >> (kFirstAxisShift + kFineBits) & kGridMask,
                        bits_ >> (kFirstAxisShift + kAxisBits + kFineBits)};
  if (at_grid_point(point) != without_dash()) return std::nullopt;
  return point;
}

Input Input::snapped_to_grid() const {
  if (!is_cursor()) return *this;
  const auto nearest_line = [](float axis) {
    constexpr float kLastLine = (1 << (kGridBits - 1)) - 1;
    const float line = std::floor(axis * kAxisUnit / (1 << kFineBits) + 0.5F);
    return static_cast<std::uint32_t>(static_cast<int>(clamp_to(line, -kLastLine, kLastLine)));
  };
  return at_grid_point({nearest_line(axes().x), nearest_line(axes().y)}).with_dash(dash());
}

Vec2 stick_position(int direction, int tilt) {
  const float angle =
      static_cast<float>(direction % kStickDirections) * (2 * kPi / kStickDirections);
  return heading(angle) * (static_cast<float>(tilt) / kStickTilts);
}

Vec2 Input::axes() const {
  return {axis_at(bits_, kFirstAxisShift), axis_at(bits_, kFirstAxisShift + kAxisBits)};
}

Vec2 Input::direction() const {
  if (is_cursor()) return {};
  const Vec2 wanted = axes();
  const float size = length(wanted);
  return size > 1 ? wanted / size : wanted;
}

Vec2 Input::cursor(const View& view) const {
  return view.center + rotate(view.heading, axes() * view.size * 0.5F);
}

}  // namespace tutti
