#pragma once

#include <span>
#include <vector>

#include "client/audio/effects.hpp"
#include "shared/sim/match.hpp"

namespace tutti {

struct EffectCue {
  Effect effect = Effect::hit;
  std::optional<Slot> slot;  // Whose avatar it concerns.

  friend bool operator==(const EffectCue&, const EffectCue&) = default;
};

// Tells from successive states of a match which sounds are due, for the game and for videos alike.
class EffectCues {
 public:
  // Dashes and hits sound only for the `heard` avatars, which must exist. In a small team a rescue
  // sounds for all.
  [[nodiscard]] std::vector<EffectCue> follow(const Match& match, std::span<const Slot> heard);

 private:
  std::optional<Match> earlier_;
};

}  // namespace tutti
