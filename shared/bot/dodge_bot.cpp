#include "shared/bot/dodge_bot.hpp"

#include <cmath>
#include <functional>

namespace tutti {
namespace {

constexpr int kHorizonTicks = 96;
constexpr int kCoarseHold = 4;
constexpr int kFineHold = 2;
constexpr TickCount kRetryAfter{10};
constexpr float kTouchingRadius = 0.2F;

const Avatar* nearest_to(const Avatar& self, const Match& match, const auto& is_wanted) {
  const Avatar* nearest = nullptr;
  const auto distance = [&](const Avatar& other) { return length(other.position - self.position); };
  for (const Avatar& other : match.avatars) {
    if (is_wanted(other) && (nearest == nullptr || distance(other) < distance(*nearest)))
      nearest = &other;
  }
  return nearest;
}

const Avatar* ghost_to_rescue(const Avatar& self, const Match& match) {
  if (match.options.mode != Mode::rescue) return nullptr;
  return nearest_to(self, match,
                    [](const Avatar& other) { return other.is_down() && !other.is_returning(); });
}

// A ghost meets its rescuer halfway.
Input input_while_fallen(const Avatar& self, const Match& match, Timeline& timeline) {
  if (match.options.mode != Mode::rescue || !self.is_down() || self.is_returning()) return {};
  const Avatar* helper = nearest_to(self, match, std::mem_fn(&Avatar::is_alive));
  if (helper == nullptr) return {};
  const Arena arena = arena_at(timeline, match.playhead);
  const Vec2 way = arena.local(helper->position) - arena.local(self.position);
  // It steers as keys do, since inputs travel as changes.
  const auto key = [&](float offset) {
    return std::abs(offset) < arena.body_size / 2 ? 0 : std::copysign(1.0F, offset);
  };
  return Input::moving({key(way.x), key(way.y)});
}

ViewPoint view_point_of(Vec2 position, const Arena& arena) {
  const Vec2 local = arena.local(position);
  return {local.x / max_of(arena.reach.x, 1e-3F), local.y / max_of(arena.reach.y, 1e-3F)};
}

}  // namespace

DodgeBot::DodgeBot(std::uint64_t temperament) : random_(temperament) { move_home(); }

Input DodgeBot::decide(const Match& match, Timeline& timeline, Slot self) {
  if (self.index >= match.avatars.size()) return {};
  const Avatar& avatar = match.avatars[self.index];
  if (!avatar.is_alive()) {
    route_.clear();
    next_plan_ = {};
    return input_while_fallen(avatar, match, timeline);
  }
  std::span<const Waypoint> rest = route_from(match.tick);
  const bool has_strayed = !rest.empty() && rest.front().position != avatar.position;
  if (has_strayed) route_.clear();
  if (has_strayed || match.tick >= next_plan_ || match.tick < route_start_) {
    plan(match, timeline, avatar);
    rest = route_from(match.tick);
  }
  return rest.empty() ? Input{} : rest.front().input;
}

std::span<const DodgeBot::Waypoint> DodgeBot::route_from(Tick tick) const {
  const std::int32_t passed = (tick - route_start_).value;
  if (passed < 0 || passed >= std::ssize(route_)) return {};
  return std::span{route_}.subspan(passed);
}

void DodgeBot::plan(const Match& match, Timeline& timeline, const Avatar& avatar) {
  if (random_.chance(0.2F)) move_home();
  Forecast forecast{match, timeline, kHorizonTicks};
  const Avatar* ghost = ghost_to_rescue(avatar, match);
  const RouteGoal goal =
      ghost != nullptr
          ? RouteGoal{view_point_of(ghost->position, forecast.arena(0)), kTouchingRadius}
          : RouteGoal{choose_shelter(forecast, avatar.position, home_)};
  // Coarse steps would stride over a ghost.
  const bool steps_finely = wants_fine_steps_ != (ghost != nullptr);
  const std::vector<Input> inputs =
      find_route(forecast, avatar, goal, steps_finely ? kFineHold : kCoarseHold);

  // Fine steps thread narrow gaps and coarse ones reach far shelters, so a stuck bot tries both.
  const bool is_whole = inputs.size() == kHorizonTicks;
  wants_fine_steps_ = !is_whole && !wants_fine_steps_;
  // The wait varies so that the bots of one process do not all search on the same tick.
  next_plan_ =
      match.tick + (is_whole && ghost == nullptr ? TickCount{random_.whole(24, 36)} : kRetryAfter);
  if (inputs.size() <= route_from(match.tick).size()) return;

  route_.clear();
  route_start_ = match.tick;
  Avatar walker = avatar;
  for (const Input input : inputs) {
    const Arena& arena = forecast.arena(static_cast<int>(route_.size()));
    route_.push_back({walker.position, input});
    move_avatar(walker, input, arena);
  }
}

void DodgeBot::move_home() { home_ = {random_.between(-0.5F, 0.5F), random_.between(-0.5F, 0.5F)}; }

}  // namespace tutti
