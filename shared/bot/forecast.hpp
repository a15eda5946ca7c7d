#pragma once

#include <unordered_map>

#include "shared/sim/match.hpp"
#include "shared/sim/motion.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {

enum class Danger : std::uint8_t { none, close, hit };

// The next ticks of a match, for a search that asks about the same places again and again. Hazards
// are fetched once for each tick and tile of the world that it visits.
class Forecast {
 public:
  Forecast(const Match& match, Timeline& timeline, int ticks);

  [[nodiscard]] int ticks() const { return static_cast<int>(moments_.size()); }
  // `ahead` is 0 for the tick that is about to run.
  [[nodiscard]] const Arena& arena(int ahead) const { return moments_[ahead].arena; }
  [[nodiscard]] Danger danger(int ahead, Vec2 position);

 private:
  struct Moment {
    LevelTime time;
    Arena arena;
  };

  const std::vector<Hazard>& hazards_around(int ahead, Vec2 position);

  Timeline& timeline_;
  std::vector<Moment> moments_;
  std::unordered_map<std::uint64_t, std::vector<Hazard>> tiles_;  // Looked up, never walked.
};

// One number for the square of a grid in which `point` lies. It takes the low 48 bits.
[[nodiscard]] std::uint64_t cell_key(Vec2 point, float cell_size);

}  // namespace tutti
