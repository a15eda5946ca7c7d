#pragma once

#include "client/ui/ui.hpp"
#include "shared/sim/options.hpp"

namespace tutti {

// "3 lives  ·  150% speed  ·  seed 7".
[[nodiscard]] std::string rules_line(const MatchOptions& options);
// "1:40  ·  Rescue  ·  3 lives".
[[nodiscard]] std::string options_line(double seconds, const MatchOptions& options);

// Names a mode by what it gives a room.
[[nodiscard]] std::string_view mode_title(Mode mode);
void choose_mode(Ui& ui, Mode& mode, const Rect& box);
// They take the next two boxes.
void choose_lives_and_speed(Ui& ui, MatchOptions& options, Stack& boxes);

}  // namespace tutti
