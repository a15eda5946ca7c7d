#pragma once

#include "client/ui/ui.hpp"
#include "shared/sim/options.hpp"

namespace tutti {

// "3 lives  ·  150% speed  ·  seed 7".
[[nodiscard]] std::string rules_line(const MatchOptions& options);
// "1:40  ·  survival  ·  3 lives".
[[nodiscard]] std::string options_line(double seconds, const MatchOptions& options);

// Mode, lives and speed, in the next three boxes.
void choose_options(Ui& ui, MatchOptions& options, Stack& boxes);

}  // namespace tutti
