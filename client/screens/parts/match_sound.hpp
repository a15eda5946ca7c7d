#pragma once

#include "client/audio/effect_cues.hpp"
#include "client/screens/context.hpp"
#include "client/screens/parts/level_view.hpp"

namespace tutti {

// A level's music and the sounds of the window's avatars, for as long as it exists. One at a time.
class MatchSound {
 public:
  MatchSound(Context& context, const LoadedLevel& level);
  MatchSound(const MatchSound&) = delete;
  MatchSound& operator=(const MatchSound&) = delete;
  ~MatchSound() { audio_.stop_music(); }

  // Once a frame. `speed` is 1 for a live match, and 0 for a paused one. Gives what it played.
  std::vector<EffectCue> follow(const MatchPicture& picture, float speed);
  // In place of `follow`, before the first tick.
  void count_down(double seconds_left, const Match& match);

 private:
  MatchAudio& audio_;
  int fps_;
  EffectCues cues_;
};

}  // namespace tutti
