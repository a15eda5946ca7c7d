#include "shared/bot/dodge_bot.hpp"

namespace tutti {
namespace {

constexpr int kHorizonTicks = 96;
constexpr int kCoarseHold = 4;
constexpr int kFineHold = 2;
constexpr TickCount kRetryAfter{10};

}  // namespace

DodgeBot::DodgeBot(std::uint64_t temperament) : random_(temperament) { move_home(); }

Input DodgeBot::decide(const Match& match, Timeline& timeline, Slot self) {
  if (self.index >= match.avatars.size() || !match.avatars[self.index].is_alive()) {
    route_.clear();
    next_plan_ = {};
    return {};
  }
  const Avatar& avatar = match.avatars[self.index];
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
  const ViewPoint goal = choose_shelter(forecast, avatar.position, home_);
  const std::vector<Input> inputs =
      find_route(forecast, avatar, goal, wants_fine_steps_ ? kFineHold : kCoarseHold);

  // Fine steps thread narrow gaps and coarse ones reach far shelters, so a stuck bot tries both.
  const bool is_whole = inputs.size() == kHorizonTicks;
  wants_fine_steps_ = !is_whole && !wants_fine_steps_;
  // The wait varies so that the bots of one process do not all search on the same tick.
  next_plan_ = match.tick + (is_whole ? TickCount{random_.whole(24, 36)} : kRetryAfter);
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
