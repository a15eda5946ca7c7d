#pragma once

#include "shared/level/object.hpp"
#include "shared/math/mesh.hpp"

namespace tutti {

[[nodiscard]] Mesh catalogue_mesh(const CatalogueShape& shape);

}  // namespace tutti
