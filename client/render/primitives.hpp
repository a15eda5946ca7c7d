#pragma once

#include "client/render/canvas.hpp"

// Shapes in one colour for avatars and screens. Lengths are in pixels.
namespace tutti {

void fill_rect(Canvas& canvas, const Rect& rect, Color color, float corner_radius = 0);
void fill_disc(Canvas& canvas, const Circle& disc, Color color);
// `points` go round a convex shape.
void fill_polygon(Canvas& canvas, std::vector<Vec2> points, Color color);

// Shares of a turn, clockwise from up.
struct Sweep {
  float from = 0;
  float to = 1;
};

// The band lies inside the circle.
void fill_ring(Canvas& canvas, const Circle& circle, float thickness, Color color,
               Sweep sweep = {});

}  // namespace tutti
