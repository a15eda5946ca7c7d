#pragma once

#include "shared/sim/avatar.hpp"

// One avatar's tick, apart from the mode's rules. `step` and the bots' search are made of these.
namespace tutti {

class Timeline;

inline constexpr float kWalkPerTick = 15.0F / kTicksPerSecond;
inline constexpr float kDashPerTick = 50.0F / kTicksPerSecond;  // A push is as fast.
inline constexpr float kGhostWalkPerTick = kWalkPerTick / 4;
inline constexpr std::uint8_t kDashTicks = 9;
inline constexpr std::uint8_t kDashProtectionTicks = 18;
inline constexpr std::uint8_t kPushTicks = 9;
inline constexpr std::uint8_t kHitProtectionTicks = 60;
inline constexpr std::uint8_t kAppearingTicks = 18;

// What the level asks of every avatar at one instant. Every number is finite and small enough to
// square, whatever the level's tracks hold.
struct Arena {
  View view;
  Vec2 reach;        // How far an avatar's centre may lie from the view's, along the view's axes.
  float stride = 1;  // Scales walk, dash and push.
  float hitbox_radius = kHitboxRadius;
  bool control = true;
  bool collision = true;
  float body_size = kBodySize;

  // Along the view's axes, from its centre.
  [[nodiscard]] Vec2 local(Vec2 world) const;
};

[[nodiscard]] Arena make_arena(const View& view, const PlayerRules& rules);
[[nodiscard]] Arena arena_at(Timeline& timeline, LevelTime time);

// Moves a living avatar, keeps it in view and counts its timers down. Gives whether a hazard would
// hit it on this tick.
bool move_avatar(Avatar& avatar, Input input, const Arena& arena);

// Moves an avatar that is down in rescue. It only walks, and slowly.
void move_ghost(Avatar& ghost, Input input, const Arena& arena);

// Starts the push and the protection. What the hit costs is up to the mode.
void knock_back(Avatar& avatar, Vec2 hazard_center);

// Brings the avatar to life at `position`, with nothing left of a dash or a hit.
void appear(Avatar& avatar, Vec2 position, int lives);

}  // namespace tutti
