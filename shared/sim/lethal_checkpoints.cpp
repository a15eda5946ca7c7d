#include "shared/sim/lethal_checkpoints.hpp"

#include <fmt/format.h>

#include "shared/level/validate_report.hpp"
#include "shared/sim/avatar.hpp"
#include "shared/sim/motion.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {
namespace {

constexpr int kTicksToReact = 12;
constexpr std::uint32_t kSeedsTried = 8;
constexpr std::size_t kMostLethalShown = 3;

std::optional<Hazard> hazard_on_return(Timeline& timeline, std::size_t checkpoint) {
  const Level& level = timeline.baked().level();
  const Vec2 position = timeline.checkpoint_position(checkpoint);
  for (int tick = kAppearingTicks; tick <= kAppearingTicks + kTicksToReact; ++tick) {
    const LevelTime time = level.checkpoints[checkpoint].time +
                           LevelTime{kUnitsPerFrame / kTicksPerSecond * level.fps * tick};
    const PlayerRules rules = timeline.player_rules(time);
    if (time >= level.length || !rules.collision) continue;
    const Circle hitbox{position, kHitboxRadius * std::abs(rules.size)};
    if (auto hazard = timeline.first_hazard_touching(time, hitbox)) return hazard;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Diagnostic> find_lethal_checkpoints(const std::shared_ptr<const BakedLevel>& baked) {
  const Level& level = baked->level();
  const std::size_t count = std::min(level.checkpoints.size(), kMaxCheckpointsTried);
  const bool has_seed = level.seed.value != 0;
  std::map<std::size_t, std::string> lethal;
  for (std::uint32_t seed = 1; seed <= (has_seed ? 1 : kSeedsTried) && lethal.size() < count;
       ++seed) {
    Timeline timeline{baked, has_seed ? level.seed : Seed{seed}};
    for (std::size_t i = 0; i < count; ++i) {
      const std::optional<Hazard> hazard =
          lethal.contains(i) ? std::nullopt : hazard_on_return(timeline, i);
      if (!hazard) continue;
      lethal[i] = fmt::format(
          "a player who returns at this checkpoint is hit at once by {}{}; move it to a safe place",
          in_quotes(instance_id(baked->instances(), hazard->instance)),
          seed > 1 ? fmt::format(", with seed {}", seed) : "");
    }
  }
  std::vector<Diagnostic> found;
  for (const auto& [checkpoint, message] : lethal) {
    if (found.size() == kMostLethalShown) {
      found.back().message += fmt::format(" (and {} more like this)", lethal.size() - found.size());
      break;
    }
    found.push_back(
        {.message = message, .path = fmt::format("checkpoints[{}].position", checkpoint)});
  }
  return found;
}

}  // namespace tutti
