#pragma once

#include "client/screens/context.hpp"
#include "client/screens/parts/level_view.hpp"

namespace tutti {

// A level's music and the sounds of one avatar, for as long as it exists. One at a time.
class MatchSound {
 public:
  MatchSound(Context& context, const LoadedLevel& level);
  MatchSound(const MatchSound&) = delete;
  MatchSound& operator=(const MatchSound&) = delete;
  ~MatchSound() { audio_.stop_music(); }

  // Once a frame. `speed` is 1 for a live match, and 0 for a paused one.
  void follow(const MatchPicture& picture, float speed);
  // In place of `follow`, before the first tick.
  void count_down(double seconds_left, const Match& match);

 private:
  struct Heard {
    Tick tick;
    std::optional<Slot> slot;
    std::int32_t hits = 0;
    std::int32_t dashes = 0;
    std::uint32_t checkpoints = 0;
  };

  MatchAudio& audio_;
  int fps_;
  std::optional<Heard> heard_;
};

}  // namespace tutti
