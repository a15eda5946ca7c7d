#pragma once

#include "shared/sim/match.hpp"
#include "shared/sim/motion.hpp"

namespace tutti {

// Takes a life from an avatar that was hit.
void charge_hit(Avatar& avatar, const MatchOptions& options);

struct ReturnPoint {
  LevelTime time;
  Vec2 position;
};

// Where a wipe leads: to the last checkpoint that was reached, but never to before the match's
// start.
[[nodiscard]] ReturnPoint return_point(const Match& match, Timeline& timeline);

// The last part of a tick: heals, revivals, rescues, rewinds, checkpoints and the finish. Of the
// avatars it changes only `stepped`, which is a part of `match.avatars`.
void apply_mode_rules(Match& match, Timeline& timeline, const Arena& arena,
                      std::span<Avatar> stepped);

}  // namespace tutti
