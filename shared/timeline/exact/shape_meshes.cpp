#include "shared/timeline/exact/shape_meshes.hpp"

#include "shared/math/trig.hpp"

// Every shape is first cut into convex pieces, because those are easy to clip and to triangulate.
namespace tutti {
namespace {

using Convex = std::vector<Vec2>;  // Its corners, clockwise.

constexpr int kCircleSides = 32;

Convex unit_box() { return {{0.5F, 0.5F}, {0.5F, -0.5F}, {-0.5F, -0.5F}, {-0.5F, 0.5F}}; }

Vec2 clockwise_from_up(float turns) {
  const Vec2 direction = heading(turns * (2 * kPi));
  return {direction.y, direction.x};
}

// Scaled until its longer side fills the box, and centred.
Convex regular_polygon(int sides) {
  Convex corners;
  Vec2 low;
  Vec2 high;
  for (int i = 0; i < sides; ++i) {
    const Vec2 corner = clockwise_from_up(static_cast<float>(i) / static_cast<float>(sides));
    low = {min_of(low.x, corner.x), min_of(low.y, corner.y)};
    high = {max_of(high.x, corner.x), max_of(high.y, corner.y)};
    corners.push_back(corner);
  }
  const float longer_side = max_of(high.x - low.x, high.y - low.y);
  for (Vec2& corner : corners) corner = (corner - (low + high) * 0.5F) / longer_side;
  return corners;
}

Convex outline_of(const CatalogueShape& shape) {
  switch (shape.form) {
    case ShapeForm::square: break;
    case ShapeForm::circle: return regular_polygon(kCircleSides);
    case ShapeForm::right_triangle: return {{0.5F, -0.5F}, {-0.5F, -0.5F}, {-0.5F, 0.5F}};
    case ShapeForm::triangle: return regular_polygon(3);
    case ShapeForm::polygon: return regular_polygon(shape.sides);
  }
  return unit_box();
}

// What lies to the right of the line that runs from `from` through `to`.
Convex right_of(const Convex& piece, Vec2 from, Vec2 to) {
  Convex kept;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    const Vec2 corner = piece[i];
    const Vec2 next = piece[(i + 1) % piece.size()];
    const float side = cross(to - from, corner - from);
    const float next_side = cross(to - from, next - from);
    if (side <= 0) kept.push_back(corner);
    if ((side < 0 && next_side > 0) || (side > 0 && next_side < 0)) {
      kept.push_back(mix(corner, next, side / (side - next_side)));
    }
  }
  return kept;
}

// Clockwise from the ray through `first` to the ray through `second`: half a turn at most.
Convex within_wedge(const Convex& piece, Vec2 tip, Vec2 first, Vec2 second) {
  return right_of(right_of(piece, tip, first), second, tip);
}

std::vector<Convex> convex_pieces(const CatalogueShape& shape) {
  const Convex outer = outline_of(shape);
  const bool filled = shape.thickness >= 1;
  if (filled && !shape.inverted) return {outer};

  Vec2 mean;
  for (const Vec2 corner : outer) mean = mean + corner;
  mean = mean / static_cast<float>(outer.size());
  Convex inner;
  for (const Vec2 corner : outer) inner.push_back(mix(corner, mean, shape.thickness));

  std::vector<Convex> pieces;
  for (std::size_t i = 0; i < outer.size(); ++i) {
    const std::size_t next = (i + 1) % outer.size();
    if (shape.inverted) {
      const Convex wedge = within_wedge(unit_box(), mean, outer[i], outer[next]);
      pieces.push_back(right_of(wedge, outer[next], outer[i]));
    } else {
      pieces.push_back({outer[i], outer[next], inner[next], inner[i]});
    }
  }
  if (shape.inverted && !filled) pieces.push_back(inner);
  return pieces;
}

void add_triangle_fan(Mesh& mesh, const Convex& piece) {
  // Clipping leaves slivers of rounding error, which would hurt though nobody could see them.
  constexpr float kSliver = 2e-7F;
  const auto first = static_cast<std::uint16_t>(mesh.vertices.size());
  const std::size_t triangles_before = mesh.triangles.size();
  for (std::size_t i = 2; i < piece.size(); ++i) {
    if (std::abs(cross(piece[i - 1] - piece[0], piece[i] - piece[0])) <= kSliver) continue;
    const auto last = static_cast<std::uint16_t>(first + i);
    mesh.triangles.push_back({first, static_cast<std::uint16_t>(last - 1), last});
  }
  if (mesh.triangles.size() == triangles_before) return;
  for (const Vec2 corner : piece) {
    mesh.vertices.push_back({clamp_to(corner.x, -0.5F, 0.5F), clamp_to(corner.y, -0.5F, 0.5F)});
  }
}

}  // namespace

Mesh catalogue_mesh(const CatalogueShape& shape) {
  const auto ray = [&](float share) {
    return clockwise_from_up(shape.sector_start + shape.sector * share);
  };
  Mesh mesh;
  for (const Convex& piece : convex_pieces(shape)) {
    if (shape.sector >= 1) {
      add_triangle_fan(mesh, piece);
    } else if (shape.sector <= 0.5F) {
      add_triangle_fan(mesh, within_wedge(piece, {}, ray(0), ray(1)));
    } else {
      add_triangle_fan(mesh, within_wedge(piece, {}, ray(0), ray(0.5F)));
      add_triangle_fan(mesh, within_wedge(piece, {}, ray(0.5F), ray(1)));
    }
  }
  return mesh;
}

}  // namespace tutti
