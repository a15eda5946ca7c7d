#include "client/studio/model/trial.hpp"

namespace tutti::studio {

Trial::Trial(std::shared_ptr<const BakedLevel> baked, Seed seed, LevelTime from, Pilot pilot)
    : timeline_(std::move(baked), seed), match_(start_match({.lives = 0, .seed = seed}, 1)) {
  match_.playhead = from;
  if (from > LevelTime{}) match_.avatars[0].position = timeline_.view(from).center;
  earlier_ = match_;
  if (pilot == Pilot::bot) bot_ = make_bot(BotStyle::dodge, 1);
}

std::vector<TrialHit> Trial::advance(double seconds, const std::function<Input()>& read_controls) {
  std::vector<TrialHit> hits;
  due_ += std::min(seconds * kTicksPerSecond, kMaxTicksPerCall);
  while (due_ >= 1 && !match_.finished) {
    due_ -= 1;
    const std::array inputs{bot_ ? bot_->decide(match_, timeline_, Slot{0}) : read_controls()};
    earlier_ = match_;
    // As a prediction, since nobody needs its hashes.
    step(match_, timeline_, inputs, {}, {StepScope::Kind::prediction, Slot{0}});
    const Avatar& avatar = match_.avatars[0];
    if (avatar.hits > earlier_.avatars[0].hits)
      hits.push_back({match_.playhead, avatar.last_hazard});
  }
  return hits;
}

}  // namespace tutti::studio
