#include "server/ctl/matches/match_report.hpp"

#include <numeric>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/replay/report_json.hpp"

namespace tutti {
namespace {

std::string result_summary(const MatchHeader& header, const MatchResult& result) {
  return fmt::format("{}, {}, seed {}, {} ticks, final hash {}", printable(header.level_title),
                     mode_name(header.options.mode), header.options.seed.value, result.ticks.index,
                     result.final_hash.hex());
}

}  // namespace

void print_trace_line(const Match& match) { fmt::print("{}\n", trace_json(match)); }

void print_result(const MatchHeader& header, const MatchResult& result, bool as_json) {
  if (as_json) {
    fmt::print("{}\n", result_json(header, result));
    return;
  }
  std::vector<std::size_t> slots(result.standings.size());
  std::iota(slots.begin(), slots.end(), 0);
  std::ranges::stable_sort(slots, {},
                           [&](std::size_t slot) { return result.standings[slot].rank; });
  fmt::print("{}\nrank  progress  hits  lives  dashes  name\n", result_summary(header, result));
  for (const std::size_t slot : slots) {
    const Standing& standing = result.standings[slot];
    fmt::print("{:4}  {:7.1f}%  {:4}  {:5}  {:6}  {}\n", standing.rank, 100 * standing.progress,
               standing.hits, standing.lives, standing.dashes, header.players[slot].name);
  }
}

void print_verification(const std::string& file, const Verification& found, bool as_json) {
  if (as_json) {
    fmt::print("{}\n", verification_json(found, file));
    return;
  }
  std::string details;
  if (found.result) details = fmt::format(" ({})", result_summary(*found.header, *found.result));
  // A replay keeps to one line, so that scripts can count and filter them.
  for (const ReviewFlag& flag : found.flags) details += "; " + review_flag_text(found, flag);
  fmt::print("{}: {}: {}{}\n", printable(file), verdict_name(found.verdict), found.reason, details);
}

std::string review_flag_text(const Verification& found, const ReviewFlag& flag) {
  return fmt::format("flag {} for '{}' (slot {}): {}", flag_name(flag.kind),
                     found.players[flag.slot.index].name, flag.slot.index, flag.sentence);
}

}  // namespace tutti
