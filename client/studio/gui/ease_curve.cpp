#include "client/studio/gui/ease_curve.hpp"

namespace tutti::studio {

std::string ease_title(const Ease& ease) {
  return std::string{ease.kind == EaseKind::bezier ? "Bézier" : ease_name(ease.kind)};
}

void draw_ease(const Ease& ease, const Rect& box, Color color, float thickness) {
  const auto at = [&](float time, float share) {
    return im(box.corner + Vec2{time, 1 - share} * box.size);
  };
  if (ease.kind == EaseKind::constant)
    return draw_path(std::array{at(0, 0), at(1, 0), at(1, 1)}, color, thickness);
  const int steps =
      ease.kind == EaseKind::linear ? 1 : static_cast<int>(clamp_to(box.size.x, 8, 160));
  std::vector<ImVec2> points;
  for (int step = 0; step <= steps; ++step) {
    const float time = static_cast<float>(step) / static_cast<float>(steps);
    points.push_back(at(time, eased(ease, time)));
  }
  draw_path(points, color, thickness);
}

}  // namespace tutti::studio
