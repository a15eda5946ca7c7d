#pragma once

#include "client/studio/model/object_commands.hpp"
#include "shared/packed/loaded_level.hpp"

namespace tutti::studio {

// A clipping is a small level of some objects and all that they need: prefabs, shapes, media, their
// theme and their tempo. The clipboard and the library hold clippings.

// The earliest starts at frame 0. `time` is where in the level they lie.
Result<LoadedLevel> clip_objects(const Draft& draft, const Outline& outline,
                                 const Subjects& objects, LevelTime time);

// Copies a file into the level, and gives its name there.
using TakeFile = std::function<std::string(Edit&, const std::string& name, const Bytes& content)>;

struct Landing {
  std::string home;
  LevelTime start;  // In the home's time.
  LevelTime time;   // The same instant in the level's.
};

// The objects keep their beats at the tempo there. They keep their theme's slots if the theme there
// has them, and else their colours. A prefab or a shape is added only if no equal one has its name.
Subjects add_clipping(Edit& edit, const Outline& outline, const LoadedLevel& clipping,
                      const Landing& landing, const TakeFile& take_file);

}  // namespace tutti::studio
