#pragma once

#include "shared/replay/verify.hpp"

// What `simulate` and `verify` print, on standard output.
namespace tutti {

void print_trace_line(const Match& match);
void print_result(const MatchHeader& header, const MatchResult& result, bool as_json);
void print_verification(const std::string& file, const Verification& found, bool as_json);

}  // namespace tutti
