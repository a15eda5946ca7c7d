#pragma once

#include <span>

#include "shared/level/level.hpp"

namespace tutti::studio {

// A few seconds that show what can be done, at 120 beats a minute.
[[nodiscard]] Level starter_level(std::string name = {});

// Something to begin an object from.
struct Starter {
  std::string_view name;
  std::string_view purpose;
  Object object;
};

// They last a bar or two, and take their colours from the theme that is in force at `time`.
[[nodiscard]] std::vector<Starter> starters_for(const Level& stage, LevelTime time,
                                                double frames_per_beat);

}  // namespace tutti::studio
