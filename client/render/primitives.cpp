#include "client/render/primitives.hpp"

#include "shared/math/trig.hpp"

namespace tutti {
namespace {

// The canvas adds a soft rim, which looks like this much more on each side.
constexpr float kRimAllowance = 0.5F;

// Keeps every chord within about a fifth of a pixel of its arc.
int chords_for(float radius, float turns) {
  const float chords = 5 * std::sqrt(radius) * turns;
  return chords > 0 ? 1 + static_cast<int>(min_of(chords, 128)) : 1;
}

std::vector<Vec2> arc_points(const Circle& circle, Sweep sweep, int chords) {
  std::vector<Vec2> points;
  for (int i = 0; i <= chords; ++i) {
    const float turn =
        mix(sweep.from, sweep.to, static_cast<float>(i) / static_cast<float>(chords));
    // A whole turn must land exactly on the start, or the join would get a rim.
    const Vec2 way = heading(2 * kPi * (turn - std::floor(turn)));
    points.push_back(circle.center + Vec2{way.y, -way.x} * circle.radius);
  }
  return points;
}

void fill_mesh(Canvas& canvas, Mesh mesh, Color color) {
  for (const Vec2 point : mesh.vertices) {
    if (!std::isfinite(point.x + point.y)) return;
  }
  if (color.a > 0) canvas.fill(Figure{std::move(mesh)}, {}, color);
}

std::array<std::uint16_t, 3> triangle_of(std::size_t a, std::size_t b, std::size_t c) {
  return {static_cast<std::uint16_t>(a), static_cast<std::uint16_t>(b),
          static_cast<std::uint16_t>(c)};
}

}  // namespace

void fill_polygon(Canvas& canvas, std::vector<Vec2> points, Color color) {
  Mesh mesh{.vertices = std::move(points)};
  for (std::size_t i = 2; i < mesh.vertices.size(); ++i) {
    mesh.triangles.push_back(triangle_of(0, i - 1, i));
  }
  fill_mesh(canvas, std::move(mesh), color);
}

void fill_rect(Canvas& canvas, const Rect& rect, Color color, float corner_radius) {
  const Vec2 half = rect.inset({kRimAllowance, kRimAllowance}).size * 0.5F;
  if (half.x <= 0 || half.y <= 0) return;
  const float radius = min_of(corner_radius, min_of(half.x, half.y));
  std::vector<Vec2> points;
  float turn = 0;
  for (const Vec2 side : {Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
    const Circle corner{rect.center() + (half - Vec2{radius, radius}) * side, radius};
    const std::vector<Vec2> arc =
        arc_points(corner, {turn, turn + 0.25F}, chords_for(radius, 0.25F));
    points.insert(points.end(), arc.begin(), arc.end());
    turn += 0.25F;
  }
  fill_polygon(canvas, std::move(points), color);
}

void fill_disc(Canvas& canvas, const Circle& disc, Color color) {
  fill_rect(canvas, Rect::around(disc.center, Vec2{2, 2} * disc.radius), color, disc.radius);
}

void fill_ring(Canvas& canvas, const Circle& circle, float thickness, Color color, Sweep sweep) {
  const float outer = circle.radius - kRimAllowance;
  const float inner = max_of(0, outer - max_of(thickness - 2 * kRimAllowance, 0.1F));
  if (outer <= 0) return;
  const int chords = chords_for(outer, sweep.to - sweep.from);
  Mesh mesh{.vertices = arc_points({circle.center, outer}, sweep, chords)};
  const std::size_t count = mesh.vertices.size();
  const std::vector<Vec2> inside = arc_points({circle.center, inner}, sweep, chords);
  mesh.vertices.insert(mesh.vertices.end(), inside.begin(), inside.end());
  for (std::size_t i = 1; i < count; ++i) {
    mesh.triangles.push_back(triangle_of(i - 1, i, count + i));
    mesh.triangles.push_back(triangle_of(i - 1, count + i, count + i - 1));
  }
  fill_mesh(canvas, std::move(mesh), color);
}

}  // namespace tutti
