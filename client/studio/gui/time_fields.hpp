#pragma once

#include "client/studio/gui/widgets.hpp"
#include "client/studio/model/tempo_map.hpp"

namespace tutti::studio {

// Instants as bars and beats, and lengths as beats; or both as frames. Each gives whether it
// changed its value. The inputs are for the next item alone.
struct TimeFields {
  const TempoMap& tempo;
  bool shows_frames = false;

  bool instant_input(const char* id, LevelTime& time) const;
  // `at` is the instant whose tempo counts. `prefix` stands before the number.
  bool length_input(const char* id, LevelTime& length, LevelTime at,
                    std::string_view prefix = {}) const;
  bool instant_field(std::string_view label, LevelTime& time, std::string_view help = {}) const;
  bool length_field(std::string_view label, LevelTime& length, LevelTime at,
                    std::string_view help = {}) const;
};

}  // namespace tutti::studio
