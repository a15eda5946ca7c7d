#include "client/render/viewport.hpp"

namespace tutti {
namespace {

Rect letterboxed(const ScreenLimit& limit, const Rect& area) {
  if (!limit.limited) return area;
  const float ratio = clamp_to(area.size.x / area.size.y, limit.min.width / limit.min.height,
                               limit.max.width / limit.max.height);
  const Vec2 bars = fit_ratio(area, ratio).corner - area.corner;
  return area.inset({std::round(bars.x), std::round(bars.y)});
}

}  // namespace

Viewport::Viewport(const Camera& camera, const Rect& area, const RenderOptions& options)
    : area_(area), frame_(letterboxed(camera.screen_limit, area)) {
  // All of the view shows whatever the area's ratio, since an avatar can be anywhere in it.
  const View& view = camera.view;
  const float magnitude =
      min_of(frame_.size.x / std::abs(view.size.x), frame_.size.y / std::abs(view.size.y));
  const float scale = std::copysign(magnitude, view.size.y);
  view_pixels_ = view.size * scale;

  const Affine centered{.origin = -(view.center + camera.shake * options.agitation())};
  const Affine unturned{{view.heading.x, -view.heading.y}, {view.heading.y, view.heading.x}, {}};
  world_to_pixels_ = Affine{{scale, 0}, {0, -scale}, frame_.center()} * unturned * centered;
}

Vec2 Viewport::view_point(Vec2 pixel) const {
  const Vec2 offset = pixel - frame_.center();
  return {2 * offset.x / view_pixels_.x, -2 * offset.y / view_pixels_.y};
}

}  // namespace tutti
