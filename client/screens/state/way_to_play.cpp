#include "client/screens/state/way_to_play.hpp"

namespace tutti {

std::span<const Way> ways_for(bool is_team) {
  static constexpr std::array kTogether{Way::rescue, Way::checkpoints, Way::one_run, Way::practice};
  static constexpr std::array kAlone{Way::checkpoints, Way::one_run, Way::practice, Way::race};
  return is_team ? kTogether : kAlone;
}

std::string_view way_title(Way way, bool is_team) {
  switch (way) {
    case Way::rescue: return "Rescue";
    case Way::checkpoints: return "Checkpoints";
    case Way::one_run: return is_team ? "Last standing" : "One run";
    case Way::practice: return "Practice";
    case Way::race: break;
  }
  return "Race your best";
}

std::string_view way_sentence(Way way, bool is_team) {
  switch (way) {
    case Way::rescue: return "Together: the fallen become ghosts, and a touch brings them back.";
    case Way::checkpoints:
      return is_team ? "Together: reach a checkpoint to bring the fallen back."
                     : "Lose your lives, and the song goes back to the last checkpoint.";
    case Way::one_run:
      return is_team ? "Against each other: get further than the rest, with fewer hits."
                     : "No second chances: see how far your lives take you.";
    case Way::practice: return "Start anywhere, with checkpoints. It is never ranked.";
    case Way::race: break;
  }
  return "Play beside the ghost of your best run, with its rules and its seed.";
}

Mode mode_of(Way way, bool is_team) {
  if (way == Way::rescue || (way == Way::practice && is_team)) return Mode::rescue;
  return way == Way::one_run ? Mode::survival : Mode::coop;
}

Way way_of(Mode mode) {
  if (mode == Mode::rescue) return Way::rescue;
  return mode == Mode::coop ? Way::checkpoints : Way::one_run;
}

}  // namespace tutti
