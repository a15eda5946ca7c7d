#pragma once

#include "shared/replay/verify.hpp"

// What the tools print with --json, and the API answers. Each is one object on one line.
namespace tutti {

// The avatars after the latest tick.
[[nodiscard]] std::string trace_json(const Match& match);
[[nodiscard]] std::string result_json(const MatchHeader& header, const MatchResult& result);
[[nodiscard]] std::string verification_json(const Verification& found,
                                            std::optional<std::string_view> file = {});
// Gives the verification with the header, each run's figures and the hits.
[[nodiscard]] std::string inspection_json(const Verification& found, std::string_view file);

}  // namespace tutti
