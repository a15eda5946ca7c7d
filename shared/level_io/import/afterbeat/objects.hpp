#pragma once

#include "shared/core/result.hpp"
#include "shared/level/level.hpp"
#include "shared/level_io/import/afterbeat/source.hpp"
#include "shared/level_io/losses.hpp"

namespace tutti::afterbeat {

// Adds the objects, and the shapes that they need, to a level that has its camera already. Prefabs
// are copied out, since a copy there may hang from the level's objects and end at a song time.
// Refuses prefabs that would pass our limits before it copies any.
Status add_objects(Level& level, const Source& source, Losses& losses);

}  // namespace tutti::afterbeat
