#pragma once

#include <optional>

#include "shared/replay/header.hpp"
#include "shared/replay/match_result.hpp"

namespace tutti {

// Makes an unsigned replay of a log as it came from a server, without playing it. The file keeps
// the server's hashes, so it stays true even if the client went astray. It is cut short unless the
// log is sound and reaches `result`.
[[nodiscard]] Bytes replay_of_log(const MatchHeader& header, ByteView log,
                                  const std::optional<MatchResult>& result);

}  // namespace tutti
