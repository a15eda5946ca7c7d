#include "client/screens/parts/match_options.hpp"

#include <fmt/format.h>

#include "client/screens/state/way_to_play.hpp"

namespace tutti {

std::string rules_line(const MatchOptions& options) {
  std::string line = options.lives == 0 ? "endless lives"
                                        : fmt::format("{} {}", options.lives,
                                                      options.lives == 1 ? "life" : "lives");
  if (options.speed != MatchOptions{}.speed) line += fmt::format("  ·  {}% speed", options.speed);
  if (options.seed != Seed{}) line += fmt::format("  ·  seed {}", options.seed.value);
  return line;
}

std::string options_line(double seconds, const MatchOptions& options) {
  return fmt::format("{}  ·  {}  ·  {}", minutes_and_seconds(seconds),
                     options.practice_from ? "Practice" : mode_title(options.mode),
                     rules_line(options));
}

std::string_view mode_title(Mode mode) { return way_title(way_of(mode), true); }

void choose_mode(Ui& ui, Mode& mode, const Rect& box) {
  // The team modes come first.
  const int last = static_cast<int>(kModes.back());
  int place = last - static_cast<int>(mode);
  ui.chooser("Mode", mode_title(mode), place, {.max = last, .wraps = true}, box);
  mode = static_cast<Mode>(last - place);
}

void choose_lives_and_speed(Ui& ui, MatchOptions& options, Stack& boxes) {
  ui.chooser("Lives", options.lives == 0 ? "Endless" : std::to_string(options.lives), options.lives,
             {0, kMaxLives}, boxes.next());
  ui.chooser("Speed", fmt::format("{}%", options.speed), options.speed, {kMinSpeed, kMaxSpeed, 10},
             boxes.next());
}

}  // namespace tutti
