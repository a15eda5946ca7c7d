#pragma once

#include "shared/level/instances.hpp"
#include "shared/sim/input.hpp"

namespace tutti {

inline constexpr float kBodySize = 0.5F;
inline constexpr float kHitboxRadius = 0.15F;

enum class AvatarStatus : std::uint8_t {
  alive,
  down,  // Waits to be brought back. In rescue it is a ghost meanwhile.
  out,   // For the rest of the match.
};

struct Avatar {
  Vec2 position;
  AvatarStatus status = AvatarStatus::alive;
  bool connected = true;
  bool ranked = true;  // False in practice, and for one who joined a running match.
  std::int32_t lives = 0;
  std::int32_t hits = 0;
  std::int32_t dashes = 0;
  LevelTime furthest;  // The furthest playhead reached alive.

  // Ticks that are left of each.
  std::uint8_t appearing = 0;
  std::uint8_t dashing = 0;
  std::uint8_t dash_protection = 0;
  std::uint8_t dash_cooldown = 0;
  std::uint8_t pushed = 0;
  std::uint8_t hit_protection = 0;
  std::uint8_t reviving = 0;             // Until a checkpoint brings it back.
  std::uint8_t rescuing = 0;             // Until a teammate's touch does.
  std::uint32_t revival_checkpoint = 0;  // Where it returns when `reviving` runs out.
  Vec2 dash_direction;
  Vec2 push_direction;
  InstanceIndex last_hazard = kNoInstance;  // What dealt the latest hit.

  friend bool operator==(const Avatar&, const Avatar&) = default;
  [[nodiscard]] bool is_alive() const { return status == AvatarStatus::alive; }
  [[nodiscard]] bool is_down() const { return status == AvatarStatus::down; }
  [[nodiscard]] bool is_returning() const { return is_down() && (reviving > 0 || rescuing > 0); }
};

}  // namespace tutti
