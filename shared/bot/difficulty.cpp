#include "shared/bot/difficulty.hpp"

#include <array>

#include "shared/math/trig.hpp"
#include "shared/sim/motion.hpp"

namespace tutti {
namespace {

constexpr int kSampledSeconds = 64;
constexpr int kLooksASecond = 15;

bool is_hit_within_a_second(Timeline& timeline, LevelTime from, Vec2 view_point) {
  const Level& level = timeline.baked().level();
  for (int look = 0; look < kLooksASecond; ++look) {
    const LevelTime time =
        from + from_seconds(static_cast<double>(look) / kLooksASecond, level.fps);
    if (time >= level.length) break;
    const Arena arena = arena_at(timeline, time);
    const Vec2 position = arena.view.center + rotate(arena.view.heading, view_point * arena.reach);
    if (arena.collision && timeline.first_hazard_touching(time, {position, arena.hitbox_radius}))
      return true;
  }
  return false;
}

}  // namespace

float peril_of(Timeline& timeline) {
  int samples = 0;
  int hits = 0;
  for (int second = 0; second < kSampledSeconds; ++second) {
    const LevelTime from{timeline.baked().level().length.units / kSampledSeconds * second};
    for (const float x : {-0.8F, -0.4F, 0.0F, 0.4F, 0.8F}) {
      for (const float y : {-0.65F, 0.0F, 0.65F}) {
        ++samples;
        hits += is_hit_within_a_second(timeline, from, {x, y}) ? 1 : 0;
      }
    }
  }
  return static_cast<float>(hits) / static_cast<float>(samples);
}

int difficulty_at(float peril) {
  constexpr std::array<float, kMaxDifficulty - 1> kSteps{0.1F, 0.3F, 0.4F, 0.6F};
  return 1 + static_cast<int>(std::ranges::upper_bound(kSteps, peril) - kSteps.begin());
}

}  // namespace tutti
