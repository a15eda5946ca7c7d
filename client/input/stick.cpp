#include "client/input/stick.hpp"

#include "shared/math/trig.hpp"
#include "shared/sim/input.hpp"

namespace tutti {
namespace {

constexpr float kDeadZone = 0.2F;
constexpr float kFullTilt = 0.9F;  // Worn sticks never reach 1.
constexpr float kSpeeds = kStickTilts;
constexpr float kAngleStep = 2 * kPi / kStickDirections;
constexpr float kStickiness = 0.75F;  // In steps; plain rounding would be 0.5.

}  // namespace

Vec2 steadied_stick(Vec2 stick, Vec2 previous) {
  const float tilt = clamp_to((length(stick) - kDeadZone) / (kFullTilt - kDeadZone), 0, 1);
  const float turn = std::atan2(cross(previous, stick), dot(previous, stick));
  if (std::abs(tilt - length(previous)) * kSpeeds < kStickiness &&
      (previous == Vec2{} || std::abs(turn) / kAngleStep < kStickiness)) {
    return previous;
  }
  const auto direction = static_cast<int>(std::round(std::atan2(stick.y, stick.x) / kAngleStep));
  return stick_position(direction + kStickDirections, static_cast<int>(std::round(tilt * kSpeeds)));
}

}  // namespace tutti
