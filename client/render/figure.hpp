#pragma once

#include "shared/math/mesh.hpp"

namespace tutti {

// A mesh with its outline, along which the canvas draws a soft rim. That smooths edges on any
// target, and costs a software renderer far less than multisampling.
struct Figure {
  explicit Figure(Mesh triangles);

  Mesh mesh;
  // The edges that only one triangle has, each with the inside on its left.
  std::vector<std::array<std::uint16_t, 2>> outline;
};

}  // namespace tutti
