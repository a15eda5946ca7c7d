#include "client/render/drawing/figure.hpp"

#include <algorithm>

namespace tutti {
namespace {

constexpr float kLeastDiscArea = 0.78F;  // That of the catalogue's circle, which has 32 sides.

std::optional<Cutout> cutout_for(const Figure& figure) {
  const std::vector<Vec2>& points = figure.mesh.vertices;
  if (figure.outline.size() == 3) {
    const Vec2 a = points[figure.outline[0][0]];
    const Vec2 b = points[figure.outline[0][1]];
    const auto next =
        std::ranges::find(figure.outline, b, [&](auto edge) { return points[edge[0]]; });
    if (next == figure.outline.end()) return std::nullopt;
    const Vec2 c = points[(*next)[1]];
    return Cutout{Cutout::Form::triangle, {b - a, c - a, (b + c) / 2}};
  }
  float area = 0;
  bool is_square = figure.outline.size() == 4;
  bool is_round = true;
  for (const auto [from, to] : figure.outline) {
    const Vec2 point = points[from];
    area += cross(point, points[to]) / 2;
    is_square = is_square && std::abs(point.x) == 0.5F && std::abs(point.y) == 0.5F;
    is_round = is_round && std::abs(length(point) - 0.5F) < 1e-4F;
  }
  if (is_square && area == 1) return Cutout{Cutout::Form::square};
  if (is_round && area >= kLeastDiscArea) return Cutout{Cutout::Form::disc};
  return std::nullopt;
}

}  // namespace

Figure::Figure(Mesh triangles) : mesh(std::move(triangles)) {
  using Edge = std::array<std::uint16_t, 2>;
  std::vector<Edge> edges;
  edges.reserve(mesh.triangles.size() * 3);
  for (auto [a, b, c] : mesh.triangles) {
    const float area =
        cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]);
    if (area == 0) continue;
    if (area < 0) std::swap(b, c);
    edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
  }

  // Edges are compared by where they lie, since a mesh may list one point twice.
  const auto ends = [this](const Edge& edge) {
    const Vec2 from = mesh.vertices[edge[0]];
    const Vec2 to = mesh.vertices[edge[1]];
    return std::array{from.x, from.y, to.x, to.y};
  };
  std::ranges::sort(edges, {}, ends);
  for (const Edge& edge : edges) {
    const bool is_shared = std::ranges::binary_search(edges, ends({edge[1], edge[0]}), {}, ends);
    if (!is_shared) outline.push_back(edge);
  }
  cutout = cutout_for(*this);
}

}  // namespace tutti
