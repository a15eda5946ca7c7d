#pragma once

#include "shared/level/object.hpp"
#include "shared/math/mesh.hpp"

namespace tutti {

// A circle's mesh has 32 sides, which show when it is large. This gives a smooth one for the same
// cut of a circle. It covers all of the other, so whatever hurts is still drawn.
[[nodiscard]] Mesh round_mesh(const CatalogueShape& shape);

}  // namespace tutti
