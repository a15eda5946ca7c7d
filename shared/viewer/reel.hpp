#pragma once

#include "shared/replay/playback.hpp"
#include "shared/replay/replay_reader.hpp"

namespace tutti {

// A replay that can be wound to any tick. It keeps the match at intervals, and steps on from the
// nearest, so that going back costs no more than going forward.
class Reel {
 public:
  // `replay` must outlive it.
  Reel(const Replay& replay, std::shared_ptr<const BakedLevel> baked);

  // Stops where the match or its log ends, if that comes first.
  void wind_to(Tick target);

  [[nodiscard]] const Match& match() const { return now_.match; }
  // By slot, as of the latest tick that ran. It may be shorter than the avatars.
  [[nodiscard]] std::span<const Input> inputs() const { return now_.inputs; }
  [[nodiscard]] bool is_filled(Slot slot) const {
    return slot.index < now_.filled.size() && now_.filled[slot.index];
  }
  [[nodiscard]] Timeline& timeline() { return scout_.timeline(); }

 private:
  static constexpr int kTicksBetweenStills = 240;

  struct Still {
    Match match;
    std::vector<Input> inputs;
    std::vector<bool> filled;
  };

  void scout_to(Tick target);
  void step_once();

  LogReader reader_;
  Playback scout_;                // It goes ahead once, and reads the log.
  std::vector<TickEntries> log_;  // By tick, as far as the scout has come.
  std::vector<Still> stills_;
  Still now_;
};

}  // namespace tutti
