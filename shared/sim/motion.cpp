#include "shared/sim/motion.hpp"

#include "shared/math/trig.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {
namespace {

constexpr float kFarthest = 1e9F;
constexpr float kLargestFactor = 1e4F;

float tamed(float value, float low, float high, float if_nan) {
  return std::isnan(value) ? if_nan : clamp_to(value, low, high);
}

Vec2 tamed_point(Vec2 point) {
  return {tamed(point.x, -kFarthest, kFarthest, 0), tamed(point.y, -kFarthest, kFarthest, 0)};
}

float tamed_extent(float extent) { return tamed(std::abs(extent), 0, kFarthest, kFarthest); }

// Zero where there is no direction.
Vec2 unit_along(Vec2 v) {
  const float size = length(v);
  return size > 0 && std::isfinite(size) ? v / size : Vec2{};
}

// Where an input wants to go, in the world.
struct Intent {
  Vec2 direction;  // Never longer than 1.
  std::optional<Vec2> cursor;
  float distance = 0;  // To the cursor.
};

Intent intent_of(Input input, Vec2 position, const View& view) {
  if (!input.is_cursor()) return {rotate(view.heading, input.direction())};
  const Vec2 cursor = input.cursor(view);
  return {unit_along(cursor - position), cursor, length(cursor - position)};
}

void start_dash(Avatar& avatar, const Intent& intent, float stride) {
  const float range = kDashTicks * kDashPerTick * stride;
  const float share = intent.cursor && intent.distance < range ? intent.distance / range : 1;
  const float protection = std::floor(kDashProtectionTicks * share + 0.5F);
  avatar.dashing = static_cast<std::uint8_t>(max_of(-std::floor(-kDashTicks * share), 1));
  avatar.dash_protection = static_cast<std::uint8_t>(max_of(protection, 1));
  // The extra tick is the one on which even a held dash can be hit.
  avatar.dash_cooldown = static_cast<std::uint8_t>(avatar.dash_protection + 1);
  ++avatar.dashes;
}

void travel(Avatar& avatar, Input input, const Arena& arena) {
  const Intent intent = intent_of(input, avatar.position, arena.view);
  const bool has_direction = intent.direction != Vec2{};
  if (input.dash() && has_direction && avatar.dash_cooldown == 0) {
    start_dash(avatar, intent, arena.stride);
  }
  const bool dashing = avatar.dashing > 0;
  if (dashing && has_direction) avatar.dash_direction = unit_along(intent.direction);

  const float distance = (dashing ? kDashPerTick : kWalkPerTick) * arena.stride;
  if (intent.cursor && intent.distance <= distance) {
    avatar.position = *intent.cursor;
    avatar.dashing = 0;
  } else {
    avatar.position =
        avatar.position + (dashing ? avatar.dash_direction : intent.direction) * distance;
  }
}

void keep_in_view(Avatar& avatar, const Arena& arena) {
  const Vec2 local = arena.local(avatar.position);
  const Vec2 inside{clamp_to(local.x, -arena.reach.x, arena.reach.x),
                    clamp_to(local.y, -arena.reach.y, arena.reach.y)};
  // Turning there and back rounds, which would make a resting avatar creep.
  if (inside != local) avatar.position = arena.view.center + rotate(arena.view.heading, inside);
}

void count_down(std::uint8_t& ticks) {
  if (ticks > 0) --ticks;
}

}  // namespace

Vec2 Arena::local(Vec2 world) const {
  return rotate({view.heading.x, -view.heading.y}, world - view.center);
}

Arena make_arena(const View& view, const PlayerRules& rules) {
  const float size = tamed(rules.size, 0, kLargestFactor, 1);
  const Vec2 extent{tamed_extent(view.size.x), tamed_extent(view.size.y)};
  const bool has_heading = std::abs(dot(view.heading, view.heading) - 1) < 0.01F;
  return {
      .view = {tamed_point(view.center), has_heading ? view.heading : Vec2{1, 0}, extent},
      .reach = {max_of(extent.x - kBodySize * size, 0) / 2,
                max_of(extent.y - kBodySize * size, 0) / 2},
      .stride = size * tamed(rules.speed, 0, kLargestFactor, 1),
      .hitbox_radius = kHitboxRadius * size,
      .control = rules.control && rules.visible,
      .collision = rules.collision,
      .body_size = kBodySize * size,
  };
}

Arena arena_at(Timeline& timeline, LevelTime time) {
  return make_arena(timeline.view(time), timeline.player_rules(time));
}

bool move_avatar(Avatar& avatar, Input input, const Arena& arena) {
  if (avatar.pushed > 0) {
    avatar.position = avatar.position + avatar.push_direction * (kDashPerTick * arena.stride);
  } else {
    const bool in_control = arena.control && avatar.connected && avatar.appearing == 0;
    travel(avatar, in_control ? input : Input{}, arena);
  }
  keep_in_view(avatar, arena);

  const bool is_protected =
      avatar.appearing > 0 || avatar.dash_protection > 0 || avatar.hit_protection > 0;
  count_down(avatar.appearing);
  count_down(avatar.dashing);
  count_down(avatar.dash_protection);
  count_down(avatar.dash_cooldown);
  count_down(avatar.pushed);
  count_down(avatar.hit_protection);
  return arena.collision && !is_protected;
}

void move_ghost(Avatar& ghost, Input input, const Arena& arena) {
  const Intent intent =
      intent_of(arena.control && ghost.connected ? input : Input{}, ghost.position, arena.view);
  const float distance = kGhostWalkPerTick * arena.stride;
  const bool arrives = intent.cursor && intent.distance <= distance;
  ghost.position = arrives ? *intent.cursor : ghost.position + intent.direction * distance;
  keep_in_view(ghost, arena);
}

void knock_back(Avatar& avatar, Vec2 hazard_center) {
  avatar.push_direction = unit_along(avatar.position - hazard_center);
  avatar.pushed = kPushTicks;
  avatar.hit_protection = kHitProtectionTicks;
}

void appear(Avatar& avatar, Vec2 position, int lives) {
  avatar = {.position = tamed_point(position),
            .connected = avatar.connected,
            .ranked = avatar.ranked,
            .lives = lives,
            .hits = avatar.hits,
            .dashes = avatar.dashes,
            .furthest = avatar.furthest,
            .appearing = kAppearingTicks,
            .last_hazard = avatar.last_hazard};
}

}  // namespace tutti
