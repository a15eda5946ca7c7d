#include "client/screens/parts/match_sound.hpp"

namespace tutti {
namespace {

// What a seek or a late join skips makes no sound.
constexpr TickCount kLongestHeardStep{25};

}  // namespace

MatchSound::MatchSound(Context& context, const LoadedLevel& level)
    : audio_(context.audio), fps_(level.level->fps) {
  const Status loaded = audio_.load_music(level.level->music, level.media);
  if (!loaded) context.notice = "The level plays without its music: " + loaded.error().message;
}

void MatchSound::count_down(double seconds_left, const Match& match) {
  audio_.follow(-seconds_left * match.playhead_rate(), match.playhead_rate());
}

void MatchSound::follow(const MatchPicture& picture, float speed) {
  const Match& match = picture.match;
  audio_.follow(to_seconds(picture.frame.playhead, fps_),
                match.finished ? 0 : speed * match.playhead_rate());
  if (!picture.own) return;

  const Avatar& own = match.avatars[picture.own->index];
  const Heard now{match.tick, picture.own, own.hits, own.dashes, match.checkpoints_reached};
  const std::optional<Heard> before = std::exchange(heard_, now);
  if (!before || before->slot != now.slot || now.tick - before->tick > kLongestHeardStep) return;
  if (now.dashes > before->dashes) audio_.play(Effect::dash);
  if (now.hits > before->hits) audio_.play(own.is_alive() ? Effect::hit : Effect::death);
  if (now.checkpoints > before->checkpoints) audio_.play(Effect::checkpoint);
}

}  // namespace tutti
