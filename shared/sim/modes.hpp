#pragma once

#include "shared/sim/match.hpp"

namespace tutti {

// Takes a life from an avatar that was hit.
void charge_hit(Avatar& avatar, const MatchOptions& options);

// The last part of a tick: heals, revivals, rewinds, checkpoints and the finish. Of the avatars it
// changes only `stepped`, which is a part of `match.avatars`.
void apply_mode_rules(Match& match, Timeline& timeline, std::span<Avatar> stepped);

}  // namespace tutti
