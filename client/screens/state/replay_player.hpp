#pragma once

#include <functional>

#include "client/screens/replay_file.hpp"
#include "protocol/session/instant.hpp"
#include "shared/replay/playback.hpp"

namespace tutti {

// Runs a replay to any tick. Going back means running it again from its start.
class ReplayPlayer {
 public:
  explicit ReplayPlayer(ReplayToWatch watched);

  // Runs at most `budget` ticks, and gives whether it has arrived, or can go no further.
  bool run_towards(Tick target, TickCount budget);
  // Runs on for about that long, and shows `observe` the match after each tick.
  void run_for(Duration budget, const std::function<void(const Match&)>& observe);

  [[nodiscard]] const ReplayToWatch& watched() const { return watched_; }
  [[nodiscard]] const Replay& replay() const { return *watched_.replay; }
  [[nodiscard]] const Playback& playback() const { return playback_; }
  // As it was one tick before the playback's.
  [[nodiscard]] const Match& earlier() const { return earlier_; }

 private:
  bool feed();

  ReplayToWatch watched_;
  LogReader reader_;
  Playback playback_;
  Match earlier_;
};

}  // namespace tutti
