#pragma once

#include "shared/level_io/import/afterbeat/shapes.hpp"

namespace tutti::afterbeat {

// Gives `object` its shape or text, its collider, colours, size and pivot.
void add_look(Object& object, const SourceObject& source, Dialect dialect, ShapeLibrary& shapes,
              Losses& losses);

}  // namespace tutti::afterbeat
