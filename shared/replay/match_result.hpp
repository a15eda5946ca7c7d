#pragma once

#include "shared/sim/standings.hpp"

namespace tutti {

// How a match came out.
struct MatchResult {
  Tick ticks;
  Hash64 final_hash;
  std::vector<Standing> standings;  // By slot.

  friend bool operator==(const MatchResult&, const MatchResult&) = default;
};

// Gives the result of the ticks that have run so far.
[[nodiscard]] MatchResult result_of(const Match& match, const Level& level);

[[nodiscard]] Bytes encode_result(const MatchResult& result);
Result<MatchResult> decode_result(ByteView bytes);

}  // namespace tutti
