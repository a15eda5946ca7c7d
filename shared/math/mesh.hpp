#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shared/math/affine.hpp"

namespace tutti {

// Triangles in the box from -0.5 to 0.5, wound either way.
struct Mesh {
  std::vector<Vec2> vertices;
  std::vector<std::array<std::uint16_t, 3>> triangles;

  friend bool operator==(const Mesh&, const Mesh&) = default;
};

// Whether the circle overlaps one of the mesh's triangles once `box` has put them in the world.
// A box with no area touches nothing, as nothing of it is drawn.
[[nodiscard]] bool touches(const Circle& circle, const Mesh& mesh, const Affine& box);

}  // namespace tutti
