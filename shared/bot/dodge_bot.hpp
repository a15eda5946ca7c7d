#pragma once

#include "shared/bot/bot.hpp"
#include "shared/bot/route.hpp"
#include "shared/core/random.hpp"

namespace tutti {

// Searches a route through the next second and a half, and follows part of it before searching
// again. The level is known, so a route stays safe for as long as the avatar is on it.
class DodgeBot final : public Bot {
 public:
  explicit DodgeBot(std::uint64_t temperament);

  Input decide(const Match& match, Timeline& timeline, Slot self) override;

 private:
  struct Waypoint {
    Vec2 position;  // Before the input.
    Input input;
  };

  // The rest of the route, from `tick` on.
  [[nodiscard]] std::span<const Waypoint> route_from(Tick tick) const;
  void plan(const Match& match, Timeline& timeline, const Avatar& avatar);
  void move_home();

  Random random_;
  ViewPoint home_;
  std::vector<Waypoint> route_;
  Tick route_start_;
  Tick next_plan_;
  bool wants_fine_steps_ = false;
};

}  // namespace tutti
