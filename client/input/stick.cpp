#include "client/input/stick.hpp"

#include "shared/math/trig.hpp"

namespace tutti {
namespace {

constexpr float kDeadZone = 0.2F;
constexpr float kFullTilt = 0.9F;  // Worn sticks never reach 1.
constexpr float kSpeeds = 4;
constexpr float kAngleStep = 2 * kPi / 32;
constexpr float kStickiness = 0.75F;  // In steps; plain rounding would be 0.5.

}  // namespace

Vec2 steadied_stick(Vec2 stick, Vec2 previous) {
  const float tilt = clamp_to((length(stick) - kDeadZone) / (kFullTilt - kDeadZone), 0, 1);
  const float turn = std::atan2(cross(previous, stick), dot(previous, stick));
  if (std::abs(tilt - length(previous)) * kSpeeds < kStickiness &&
      (previous == Vec2{} || std::abs(turn) / kAngleStep < kStickiness)) {
    return previous;
  }
  const float angle = std::round(std::atan2(stick.y, stick.x) / kAngleStep) * kAngleStep;
  return heading(angle) * (std::round(tilt * kSpeeds) / kSpeeds);
}

}  // namespace tutti
