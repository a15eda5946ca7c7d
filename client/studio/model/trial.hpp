#pragma once

#include <functional>

#include "shared/bot/bot.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti::studio {

enum class Pilot : std::uint8_t { person, bot };

struct TrialHit {
  LevelTime time;
  InstanceIndex hazard = 0;
};

// A match for one with endless lives, from any instant of a level.
class Trial {
 public:
  static constexpr double kMaxTicksPerCall = 15;

  Trial(std::shared_ptr<const BakedLevel> baked, Seed seed, LevelTime from, Pilot pilot);

  // Gives the hits of the ticks that fell due. `read_controls` is asked once a tick, for a person.
  std::vector<TrialHit> advance(double seconds, const std::function<Input()>& read_controls);

  [[nodiscard]] Pilot pilot() const { return bot_ ? Pilot::bot : Pilot::person; }
  [[nodiscard]] const Match& match() const { return match_; }
  // The tick before, and how far the present lies between the two.
  [[nodiscard]] const Match& earlier() const { return earlier_; }
  [[nodiscard]] float share() const { return min_of(static_cast<float>(due_), 1); }

 private:
  Timeline timeline_;
  Match match_;
  Match earlier_;
  std::unique_ptr<Bot> bot_;
  double due_ = 0;
};

}  // namespace tutti::studio
