#include "shared/level_io/import/afterbeat/shapes.hpp"

#include <fmt/format.h>

#include "shared/math/trig.hpp"

namespace tutti::afterbeat {
namespace {

using Outline = std::vector<Vec2>;

// An option of a family that our catalogue has.
struct Cut {
  float sector = 1;
  float thickness = 1;
};

constexpr std::array<Cut, 3> kSquareCuts{{{}, {1, 0.25F}, {1, 0.1F}}};
constexpr std::array<Cut, 9> kCircleCuts{{{},
                                          {1, 0.25F},
                                          {0.5F},
                                          {0.5F, 0.25F},
                                          {1, 0.1F},
                                          {0.25F},
                                          {0.25F, 0.25F},
                                          {0.125F},
                                          {0.125F, 0.25F}}};
constexpr std::array<Cut, 6> kHexagonCuts{
    {{}, {1, 0.3F}, {1, 0.09F}, {0.5F}, {0.5F, 0.3F}, {0.5F, 0.09F}}};

constexpr float kTriangleRadius = 0.575F;

// The option after a family's last is the custom polygon.
std::optional<int> polygon_option(ShapeFamily family) {
  switch (family) {
    case ShapeFamily::square: return kSquareCuts.size();
    case ShapeFamily::circle: return kCircleCuts.size();
    case ShapeFamily::hexagon: return kHexagonCuts.size();
    case ShapeFamily::triangle: return 6;
    case ShapeFamily::arrow: return 2;
    default: return std::nullopt;
  }
}

SizedShape from_catalogue(ShapeForm form, Cut cut, std::uint8_t sides = 0) {
  return {CatalogueShape{
      .form = form, .sides = sides, .sector = cut.sector, .thickness = cut.thickness}};
}

std::array<std::uint16_t, 3> corners(std::size_t a, std::size_t b, std::size_t c) {
  return {static_cast<std::uint16_t>(a), static_cast<std::uint16_t>(b),
          static_cast<std::uint16_t>(c)};
}

// The band between two open lines of as many points.
Mesh band(const Outline& outer, const Outline& inner) {
  Mesh mesh{outer};
  mesh.vertices.insert(mesh.vertices.end(), inner.begin(), inner.end());
  const std::size_t count = outer.size();
  for (std::size_t i = 0; i + 1 < count; ++i) {
    mesh.triangles.push_back(corners(i, i + 1, count + i));
    if (inner[i] == inner[i + 1]) continue;
    mesh.triangles.push_back(corners(i + 1, count + i + 1, count + i));
  }
  return mesh;
}

// What lies between a line and its copy, scaled about (0,0) by `hole`.
Mesh hollowed(const Outline& outer, float hole) {
  Outline inner = outer;
  for (Vec2& point : inner) point = point * hole;
  return band(outer, inner);
}

Mesh triangle_mesh(bool is_outline, bool is_raised) {
  const Vec2 top{0, kTriangleRadius};
  const float base = -kTriangleRadius / 2;
  const Vec2 left{-0.498F, base};
  const Vec2 right{0.498F, base};
  Mesh mesh = is_outline ? hollowed({top, left, right, top}, 0.6075F)
                         : Mesh{{top, left, right}, {{0, 1, 2}}};
  if (is_raised) {
    for (Vec2& vertex : mesh.vertices) vertex.y -= base;
  }
  return mesh;
}

Mesh right_triangle_outline() {
  constexpr float kNear = -0.3933F;
  constexpr float kFar = 0.2367F;
  return band({{-0.5F, 0.5F}, {-0.5F, -0.5F}, {0.5F, -0.5F}, {-0.5F, 0.5F}},
              {{kNear, kFar}, {kNear, kNear}, {kFar, kNear}, {kNear, kFar}});
}

Mesh arrow_mesh(bool has_shaft) {
  const Vec2 notch = has_shaft ? Vec2{0.1147F, 0.0941F} : Vec2{0.2185F, 0};
  Mesh mesh{{notch, {-0.0995F, 0.2723F}, {0.0132F, 0.4034F}, {0.4954F, 0}}, {{0, 1, 2}, {0, 2, 3}}};
  if (has_shaft) {
    mesh.vertices.insert(mesh.vertices.end(), {{-0.3853F, 0}, {-0.3853F, notch.y}});
    mesh.triangles.insert(mesh.triangles.end(), {{0, 3, 4}, {0, 4, 5}});
  }
  const Mesh upper = mesh;
  const std::size_t count = upper.vertices.size();
  for (const Vec2 vertex : upper.vertices) mesh.vertices.push_back({vertex.x, -vertex.y});
  for (const auto& [a, b, c] : upper.triangles) {
    mesh.triangles.push_back(corners(count + a, count + b, count + c));
  }
  return mesh;
}

// A quadratic Bézier that leaves each edge `reach` before the corner.
void add_round_corner(Outline& outline, Vec2 before, Vec2 corner, Vec2 after, float reach) {
  constexpr int kSegments = 4;
  const float share = reach / length(after - corner);
  const Vec2 from = mix(corner, before, share);
  const Vec2 to = mix(corner, after, share);
  for (int i = 0; i <= kSegments; ++i) {
    const float along = static_cast<float>(i) / kSegments;
    outline.push_back(mix(mix(from, corner, along), mix(corner, to, along), along));
  }
}

Mesh polygon_mesh(const Polygon& polygon) {
  constexpr int kMostRoundedSides = 12;
  const int sides = polygon.sides;
  const float radius = sides == 3 ? kTriangleRadius : sides == 4 ? 0.7071F : 0.5F;
  const float step = 2 * kPi / static_cast<float>(sides);
  const float first = -kPi / 2 + (sides == 4 || sides % 2 == 1 ? step / 2 : 0);
  const auto corner = [&](int i) { return heading(first + step * static_cast<float>(i)) * radius; };
  const float reach =
      radius * polygon.roundness * mix(0.5F, 0.25F, static_cast<float>(sides - 3) / 9);

  const bool is_whole = polygon.slices == sides;
  Outline outline;
  for (int i = 0; i < polygon.slices + (is_whole ? 0 : 1); ++i) {
    const bool is_cut_end = !is_whole && (i == 0 || i == polygon.slices);
    if (is_cut_end || polygon.roundness == 0 || sides > kMostRoundedSides) {
      outline.push_back(corner(i));
    } else {
      add_round_corner(outline, corner(i - 1), corner(i), corner(i + 1), reach);
    }
  }
  if (is_whole) outline.push_back(outline.front());
  return hollowed(outline, 1 - polygon.thickness);
}

// Gives the size of the box that it needed.
float shrink_into_box(Mesh& mesh) {
  float size = 1;
  for (const Vec2 vertex : mesh.vertices) {
    size = max_of(size, 2 * max_of(std::abs(vertex.x), std::abs(vertex.y)));
  }
  for (Vec2& vertex : mesh.vertices) vertex = vertex / size;
  return size;
}

}  // namespace

template <class Build>
SizedShape ShapeLibrary::custom(const std::string& name, Build build) {
  const auto [size, is_new] = sizes_.try_emplace(name);
  if (is_new) size->second = shrink_into_box(meshes_[name] = build());
  return {CustomShape{name}, size->second};
}

SizedShape ShapeLibrary::polygon(const Polygon& polygon) {
  if (polygon.inverted) losses_.add("inverted polygons, made plain");
  return custom(fmt::format("polygon {} of {}, round {}, thick {}", polygon.slices, polygon.sides,
                            polygon.roundness, polygon.thickness),
                [&] { return polygon_mesh(polygon); });
}

std::optional<SizedShape> ShapeLibrary::find(const SourceObject& object) {
  const int option = object.shape_option;
  const std::optional<int> last_option = polygon_option(object.shape);
  if (!last_option || option < 0 || option > *last_option) return std::nullopt;
  if (option == *last_option) return polygon(object.polygon);
  switch (object.shape) {
    case ShapeFamily::square: return from_catalogue(ShapeForm::square, kSquareCuts.at(option));
    case ShapeFamily::circle: return from_catalogue(ShapeForm::circle, kCircleCuts.at(option));
    case ShapeFamily::hexagon:
      return from_catalogue(ShapeForm::polygon, kHexagonCuts.at(option), 6);
    case ShapeFamily::arrow:
      return custom(option == 0 ? "arrow" : "arrow head", [&] { return arrow_mesh(option == 0); });
    default: break;
  }
  if (option == 2) return from_catalogue(ShapeForm::right_triangle, {});
  if (option == 3) return custom("right triangle outline", right_triangle_outline);
  const bool is_outline = option % 2 == 1;
  const bool is_raised = option >= 4;
  return custom(
      fmt::format("{} triangle{}", is_raised ? "raised" : "centred", is_outline ? " outline" : ""),
      [&] { return triangle_mesh(is_outline, is_raised); });
}

SizedShape ShapeLibrary::shape_of(const SourceObject& object) {
  if (std::optional<SizedShape> found = find(object)) return std::move(*found);
  losses_.add("unknown shapes, made squares");
  return {CatalogueShape{}};
}

}  // namespace tutti::afterbeat
