#pragma once

#include "shared/replay/playback.hpp"
#include "shared/review/gesture_reader.hpp"

namespace tutti {

// Steps a Playback, and measures every player's run on the way.
class RunObserver {
 public:
  // In place of Playback::step.
  const TickEntries& step(Playback& playback);

  // These three take a slot that has an avatar.
  [[nodiscard]] RunFigures figures(const Playback& playback, std::size_t slot) const;
  [[nodiscard]] InputSignature signature(std::size_t slot) const;
  [[nodiscard]] RunMoments moments(std::size_t slot) const;

 private:
  struct Run {
    GestureReader gestures;
    Tick next_ghost;  // One at a time, which bounds the cost and counts a dodge once.
    int last_moment_dodges = 0;
    bool is_filled = false;
    RunMoments moments;
  };

  // An avatar as it would go on, had its player not just changed their input.
  struct Ghost {
    Slot slot;
    Avatar avatar;
    Input input;
    Tick end;
  };

  void note(const InputChange& change, const Playback& playback);
  void move_ghosts(Playback& playback);

  std::vector<Run> runs_;  // These two go by slot.
  std::vector<int> ticks_alive_;
  std::vector<Ghost> ghosts_;
};

}  // namespace tutti
