#pragma once

#include "shared/replay/verify.hpp"

// What `simulate`, `verify` and `inspect` print, on standard output.
namespace tutti {

void print_trace_line(const Match& match);
void print_result(const MatchHeader& header, const MatchResult& result, bool as_json);
void print_verification(const std::string& file, const Verification& found, bool as_json);
[[nodiscard]] std::string review_flag_text(const Verification& found, const ReviewFlag& flag);

}  // namespace tutti
