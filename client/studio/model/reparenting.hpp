#pragma once

#include "client/studio/model/object_commands.hpp"

namespace tutti::studio {

// The instant at which objects are to stay where they are.
struct Standpoint {
  Seed seed;
  LevelTime time;    // Of the level.
  LevelTime origin;  // Where the times of the objects' prefab count from, if they are in one.
};

// `parent` is an object, the camera, the player, or the level for none. Each object's keys are
// rewritten so that it shows the same at that instant, and it keeps its span, its place in the
// order of drawing and its random values.
Status reparent(Edit& edit, const Outline& outline, const Subjects& objects, Subject parent,
                const Standpoint& standpoint);

}  // namespace tutti::studio
