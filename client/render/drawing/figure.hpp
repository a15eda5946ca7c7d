#pragma once

#include <optional>

#include "shared/math/mesh.hpp"

namespace tutti {

// A form that the fragment shader cuts out of one square, which takes far fewer vertices than its
// mesh and rim.
struct Cutout {
  // The triangle is the square's lower left half. The shader relies on the numbers.
  enum class Form : std::uint8_t { square = 0, triangle = 1, disc = 2 };
  Form form = Form::square;
  Affine place;  // Takes the square from -0.5 to 0.5 to where the mesh has it.
};

// A mesh with its outline, along which the canvas draws a soft rim. That smooths edges on any
// target, and costs a software renderer far less than multisampling.
struct Figure {
  explicit Figure(Mesh triangles);

  Mesh mesh;
  // The edges that only one triangle has, each with the inside on its left.
  std::vector<std::array<std::uint16_t, 2>> outline;
  std::optional<Cutout> cutout;  // If the mesh is one of those forms.
};

}  // namespace tutti
