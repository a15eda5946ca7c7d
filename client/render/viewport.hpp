#pragma once

#include "client/render/rect.hpp"
#include "client/render/render_options.hpp"
#include "shared/timeline/scene.hpp"

namespace tutti {

// Where a camera's picture lies in an area of a canvas.
class Viewport {
 public:
  Viewport(const Camera& camera, const Rect& area, const RenderOptions& options = {});

  [[nodiscard]] const Rect& area() const { return area_; }
  // What the level's screen limit leaves of the area.
  [[nodiscard]] const Rect& frame() const { return frame_; }
  [[nodiscard]] const Affine& world_to_pixels() const { return world_to_pixels_; }
  [[nodiscard]] float pixels_per_unit() const { return length(world_to_pixels_.x_axis); }
  // From -1 to 1 on each axis of the view, as a cursor input wants it. Shake plays no part.
  [[nodiscard]] Vec2 view_point(Vec2 pixel) const;

 private:
  Rect area_;
  Rect frame_;
  Vec2 view_pixels_;
  Affine world_to_pixels_;
};

}  // namespace tutti
