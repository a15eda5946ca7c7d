#include "client/render/drawing/round_mesh.hpp"

#include <cmath>

#include "shared/math/trig.hpp"

namespace tutti {
namespace {

constexpr int kRoundSides = 128;
// How near the middle of a side of the 32 comes to the centre, where its corners are at 1.
constexpr float kSideDepth = 0.99518F;

// The directions, clockwise from up, that part the shape's sector into slices.
std::vector<Vec2> rays_of(const CatalogueShape& shape) {
  const float first =
      shape.sector >= 1 ? 0 : (shape.sector_start - std::floor(shape.sector_start)) * kRoundSides;
  const float last = first + min_of(shape.sector, 1) * kRoundSides;
  std::vector<Vec2> rays;
  const auto add = [&](float side) {
    const Vec2 way = heading(2 * kPi * std::fmod(side, float{kRoundSides}) / kRoundSides);
    rays.push_back({way.y, way.x});
  };
  add(first);
  // Whole sides fall on the box's corners, which an inverted circle needs.
  for (int side = static_cast<int>(first) + 1; static_cast<float>(side) < last; ++side)
    add(static_cast<float>(side));
  add(last);
  return rays;
}

void add_band(Mesh& mesh, const std::vector<Vec2>& rays, float inner, const auto& outer_along) {
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const auto at = [&, here = mesh.vertices.size()](int offset) {
      return static_cast<std::uint16_t>(here + offset);
    };
    mesh.vertices.insert(mesh.vertices.end(), {rays[i] * inner, rays[i] * outer_along(rays[i])});
    if (i > 0)
      mesh.triangles.insert(mesh.triangles.end(),
                            {{at(-2), at(-1), at(1)}, {at(-2), at(1), at(0)}});
  }
}

}  // namespace

Mesh round_mesh(const CatalogueShape& shape) {
  const std::vector<Vec2> rays = rays_of(shape);
  const float hole = 0.5F * max_of(1 - shape.thickness, 0);
  Mesh mesh;
  if (!shape.inverted) {
    add_band(mesh, rays, hole * kSideDepth, [](Vec2 /*ray*/) { return 0.5F; });
    return mesh;
  }
  add_band(mesh, rays, 0.5F * kSideDepth,
           [](Vec2 ray) { return 0.5F / max_of(std::abs(ray.x), std::abs(ray.y)); });
  if (hole > 0) add_band(mesh, rays, 0, [hole](Vec2 /*ray*/) { return hole; });
  return mesh;
}

}  // namespace tutti
