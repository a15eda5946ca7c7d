#include "shared/math/mesh.hpp"

#include <algorithm>

namespace tutti {
namespace {

// The points are relative to the circle's centre.
bool edge_is_within(Vec2 from, Vec2 to, float radius_squared) {
  const Vec2 edge = to - from;
  const float length_squared = dot(edge, edge);
  const float share = length_squared > 0 ? clamp_to(-dot(from, edge) / length_squared, 0, 1) : 0;
  const Vec2 nearest = from + edge * share;
  return dot(nearest, nearest) < radius_squared;
}

bool surrounds_center(Vec2 a, Vec2 b, Vec2 c) {
  const float ab = cross(a, b);
  const float bc = cross(b, c);
  const float ca = cross(c, a);
  const bool any_left = ab > 0 || bc > 0 || ca > 0;
  const bool any_right = ab < 0 || bc < 0 || ca < 0;
  return any_left != any_right;
}

bool is_beside(float a, float b, float c, float radius) {
  return min_of(min_of(a, b), c) > radius || max_of(max_of(a, b), c) < -radius;
}

bool triangle_is_within(Vec2 a, Vec2 b, Vec2 c, float radius) {
  if (is_beside(a.x, b.x, c.x, radius) || is_beside(a.y, b.y, c.y, radius)) return false;
  const float radius_squared = radius * radius;
  return surrounds_center(a, b, c) || edge_is_within(a, b, radius_squared) ||
         edge_is_within(b, c, radius_squared) || edge_is_within(c, a, radius_squared);
}

}  // namespace

bool touches(const Circle& circle, const Mesh& mesh, const Affine& box) {
  if (cross(box.x_axis, box.y_axis) == 0) return false;
  const Affine local{box.x_axis, box.y_axis, box.origin - circle.center};
  const float reach_x = (std::abs(box.x_axis.x) + std::abs(box.y_axis.x)) * 0.5F + circle.radius;
  const float reach_y = (std::abs(box.x_axis.y) + std::abs(box.y_axis.y)) * 0.5F + circle.radius;
  if (std::abs(local.origin.x) > reach_x || std::abs(local.origin.y) > reach_y) return false;

  return std::ranges::any_of(mesh.triangles, [&](const auto& corners) {
    return triangle_is_within(local.point(mesh.vertices[corners[0]]),
                              local.point(mesh.vertices[corners[1]]),
                              local.point(mesh.vertices[corners[2]]), circle.radius);
  });
}

}  // namespace tutti
