#pragma once

#include <string>
#include <vector>

#include "shared/core/time.hpp"

namespace tutti {

struct Marker {
  LevelTime time;
  std::string name;

  friend bool operator==(const Marker&, const Marker&) = default;
};

// A bar begins here, and this tempo and metre hold until the next change.
struct TempoChange {
  LevelTime time;
  float bpm = 120;  // Quarter notes a minute, in any metre.
  std::int32_t beats_per_bar = 4;
  std::int32_t beat_note = 4;  // The lower number of the metre: 8 in 6/8.

  friend bool operator==(const TempoChange&, const TempoChange&) = default;
};

// What an author keeps for editing. It plays no part in a match, so it is left out of the level's
// id and of its packed form. Both lists are in rising order of time.
struct EditorNotes {
  std::vector<Marker> markers;
  std::vector<TempoChange> tempo;

  friend bool operator==(const EditorNotes&, const EditorNotes&) = default;
};

}  // namespace tutti
