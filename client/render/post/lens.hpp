#pragma once

#include "client/render/rect.hpp"

namespace tutti {

// Lens distortion. Places count from 0 to 1 across the frame, with +y up.
struct Lens {
  Rect frame;
  float angle = 0;  // Above 0 the middle swells, and below 0 it shrinks.
  Vec2 multiplier{1, 1};
  Vec2 center{0.5F, 0.5F};
  float scale = 1;

  [[nodiscard]] bool bends() const { return angle != 0 || scale != 1; }
  [[nodiscard]] float spread() const { return 2 * std::tan(std::abs(angle) / 2); }
  // Where what was drawn at a pixel comes to be seen.
  [[nodiscard]] Vec2 shown_at(Vec2 pixel) const;
};

}  // namespace tutti
