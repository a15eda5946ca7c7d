#include "client/render/figure.hpp"

#include <algorithm>

namespace tutti {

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
}

}  // namespace tutti
