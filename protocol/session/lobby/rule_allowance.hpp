#pragma once

#include <set>

#include "protocol/session/attempt_limiter.hpp"
#include "shared/sim/options.hpp"

namespace tutti {

// Each choice of lives, speed and team size has a leaderboard of its own, so one player could open
// thousands. This lets an address bring in only a few unusual choices at a time.
class RuleAllowance {
 public:
  static constexpr int kBurst = 6;
  static constexpr Duration kInterval = std::chrono::hours{4};
  static constexpr int kLargestUsualTeam = 8;
  static constexpr std::size_t kMaxRemembered = 10'000;

  struct Rules {
    LevelId level;
    Mode mode = Mode::survival;
    int lives = 0;
    int speed = 0;
    int team = 1;

    friend auto operator<=>(const Rules&, const Rules&) = default;
  };

  // Whether a match with these rules, in a room of that address, may open a board.
  [[nodiscard]] bool grants(const Rules& rules, const std::string& address, Instant now);

 private:
  std::set<Rules> granted_;
  AttemptLimiter limiter_{kBurst, kInterval};
};

}  // namespace tutti
