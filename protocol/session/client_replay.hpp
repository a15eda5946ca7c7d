#pragma once

#include "protocol/session/live_match.hpp"

namespace tutti {

// A replay file of the match as far as this client has its log. No server has signed it.
[[nodiscard]] Bytes replay_of(const JoinedMatch& match);

}  // namespace tutti
