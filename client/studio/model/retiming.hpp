#pragma once

#include "client/studio/model/object_commands.hpp"
#include "client/studio/model/tempo_map.hpp"

namespace tutti::studio {

// Commands that change when things happen. A placement's contents go along: its prefab is changed
// if nothing else places it, and is otherwise copied under a new name.

enum class Stretch : std::uint8_t {
  scales_keys,  // Keys, children and a placement's contents keep their share of the span.
  trims,        // They keep their instants.
};

// Moves the start and the end of each object, though never past each other.
Status stretch_spans(Edit& edit, const Outline& outline, const Subjects& objects,
                     LevelTime start_by, LevelTime end_by, Stretch stretch);

// Everything keeps its instant in seconds.
void change_fps(Edit& edit, const Outline& outline, int fps);

// Everything keeps the bar and beat that it had on the `earlier` grid. Markers stay with the song.
void move_onto_grid(Edit& edit, const Outline& outline, const TempoMap& earlier);

// Multiplies the object's start, and all its other times.
void scale_times(Object& object, double factor);

}  // namespace tutti::studio
