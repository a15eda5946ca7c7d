#include "client/audio/effect_cues.hpp"

namespace tutti {
namespace {

// What a seek or a late join skips makes no sound.
constexpr TickCount kLongestHeardStep{25};
constexpr std::size_t kLargestHeardTeam = 8;

std::vector<EffectCue> cues_between(const Match& before, const Match& now,
                                    std::span<const Slot> heard) {
  std::vector<EffectCue> cues;
  if (now.checkpoints_reached > before.checkpoints_reached) cues.push_back({Effect::checkpoint});
  for (std::size_t index = 0; index < std::min(before.avatars.size(), now.avatars.size());
       ++index) {
    const Slot slot{static_cast<std::uint16_t>(index)};
    const Avatar& was = before.avatars[index];
    const Avatar& is = now.avatars[index];
    const bool is_heard = std::ranges::count(heard, slot) > 0;
    if (is_heard && is.dashes > was.dashes) cues.push_back({Effect::dash, slot});
    if (is_heard && is.hits > was.hits)
      cues.push_back({is.is_alive() ? Effect::hit : Effect::death, slot});
    if (!is_heard && now.avatars.size() > kLargestHeardTeam) continue;
    if (was.rescuing == 0 && is.rescuing > 0) cues.push_back({Effect::touch, slot});
    if (was.rescuing > 0 && is.is_alive()) cues.push_back({Effect::rescue, slot});
  }
  return cues;
}

}  // namespace

std::vector<EffectCue> EffectCues::follow(const Match& match, std::span<const Slot> heard) {
  std::vector<EffectCue> cues;
  if (earlier_ && match.tick >= earlier_->tick && match.tick - earlier_->tick <= kLongestHeardStep)
    cues = cues_between(*earlier_, match, heard);
  earlier_ = match;
  return cues;
}

}  // namespace tutti
