#include "client/render/post/lens.hpp"

namespace tutti {
namespace {

// The share by which the shader stretches an offset of this length.
float stretch_at(const Lens& lens, float radius) {
  if (lens.angle == 0) return 0;
  const float bent = lens.angle > 0 ? std::tan(min_of(radius * lens.angle, 1.55F)) / lens.spread()
                                    : std::atan(radius * lens.spread()) / -lens.angle;
  return bent / radius - 1;
}

}  // namespace

Vec2 Lens::shown_at(Vec2 pixel) const {
  if (!bends()) return pixel;
  const Vec2 from_corner = pixel - frame.corner;
  const Vec2 drawn = Vec2{from_corner.x / frame.size.x, 1 - from_corner.y / frame.size.y} - center;

  // The shader goes from the seen place to the drawn one. Bisecting on the radius undoes that.
  Vec2 seen;
  float low = 0;
  float high = 2;
  for (int step = 0; step < 16; ++step) {
    const float radius = (low + high) / 2;
    const Vec2 factor = Vec2{1, 1} + multiplier * stretch_at(*this, radius);
    seen = {drawn.x / factor.x, drawn.y / factor.y};
    (length(seen * multiplier) > radius ? low : high) = radius;
  }
  const Vec2 offset = (seen + center - Vec2{0.5F, 0.5F}) * scale;
  return frame.center() + Vec2{offset.x, -offset.y} * frame.size;
}

}  // namespace tutti
