#include "client/screens/parts/match_options.hpp"

#include <fmt/format.h>

namespace tutti {

std::string rules_line(const MatchOptions& options) {
  std::string line = options.lives == 0 ? "zen"
                                        : fmt::format("{} {}", options.lives,
                                                      options.lives == 1 ? "life" : "lives");
  if (options.speed != MatchOptions{}.speed) line += fmt::format("  ·  {}% speed", options.speed);
  if (options.seed != Seed{}) line += fmt::format("  ·  seed {}", options.seed.value);
  return line;
}

std::string options_line(double seconds, const MatchOptions& options) {
  return fmt::format("{}  ·  {}  ·  {}", minutes_and_seconds(seconds), mode_name(options.mode),
                     rules_line(options));
}

void choose_options(Ui& ui, MatchOptions& options, Stack& boxes) {
  int mode = static_cast<int>(options.mode);
  ui.chooser("Mode", capitalised(mode_name(options.mode)), mode,
             {.max = static_cast<int>(Mode::coop), .wraps = true}, boxes.next());
  options.mode = static_cast<Mode>(mode);
  ui.chooser("Lives", options.lives == 0 ? "Zen" : std::to_string(options.lives), options.lives,
             {0, kMaxLives}, boxes.next());
  ui.chooser("Speed", fmt::format("{}%", options.speed), options.speed, {kMinSpeed, kMaxSpeed, 10},
             boxes.next());
}

}  // namespace tutti
