#include "client/screens/parts/match_sound.hpp"

namespace tutti {

MatchSound::MatchSound(Context& context, const LoadedLevel& level)
    : audio_(context.audio), fps_(level.level->fps) {
  const Status loaded = audio_.load_music(level.level->music, level.media);
  if (!loaded) context.notice = "The level plays without its music: " + loaded.error().message;
}

void MatchSound::count_down(double seconds_left, const Match& match) {
  audio_.follow(-seconds_left * match.playhead_rate(), match.playhead_rate());
}

std::vector<EffectCue> MatchSound::follow(const MatchPicture& picture, float speed) {
  const Match& match = picture.match;
  audio_.follow(to_seconds(picture.frame.playhead, fps_),
                match.finished ? 0 : speed * match.playhead_rate());
  if (!picture.own) return {};
  std::vector<EffectCue> cues = cues_.follow(match, picture.own_slots());
  for (const EffectCue& cue : cues) audio_.play(cue.effect);
  return cues;
}

}  // namespace tutti
