#pragma once

#include "shared/sim/match.hpp"

namespace tutti {

// The chain's first link: the rules version, the options and the number of players.
[[nodiscard]] Hash64 first_state_hash(const Match& match);

// The link for the tick that has just run with these inputs and events.
[[nodiscard]] Hash64 next_state_hash(const Match& match, std::span<const Input> inputs,
                                     std::span<const RosterEvent> events);

}  // namespace tutti
