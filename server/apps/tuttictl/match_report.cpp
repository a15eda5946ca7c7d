#include "server/apps/tuttictl/match_report.hpp"

#include <numeric>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "shared/core/text.hpp"

namespace tutti {
namespace {

using ReportJson = nlohmann::ordered_json;

// A file's name need not be UTF-8.
void print_report_line(const ReportJson& line) {
  fmt::print("{}\n", line.dump(-1, ' ', false, ReportJson::error_handler_t::replace));
}

ReportJson position_json(Vec2 position) { return {position.x + 0.0F, position.y + 0.0F}; }

ReportJson result_json(const std::optional<MatchHeader>& header,
                       const std::optional<MatchResult>& result,
                       std::span<const PlayerInfo> players) {
  ReportJson json{{"ticks", nullptr},
                  {"seed", nullptr},
                  {"final_hash", nullptr},
                  {"players", ReportJson::array()}};
  if (header) json["seed"] = header->options.seed.value;
  if (!result) return json;
  json["ticks"] = result->ticks.index;
  json["final_hash"] = result->final_hash.hex();
  for (std::size_t slot = 0; slot < players.size(); ++slot) {
    const Standing& standing = result->standings[slot];
    json["players"].push_back({{"name", players[slot].name},
                               {"hits", standing.hits},
                               {"lives", standing.lives},
                               {"dashes", standing.dashes},
                               {"progress", standing.progress},
                               {"position", position_json(standing.position)},
                               {"rank", standing.rank}});
  }
  return json;
}

std::string result_summary(const MatchHeader& header, const MatchResult& result) {
  return fmt::format("{}, {}, seed {}, {} ticks, final hash {}", printable(header.level_title),
                     mode_name(header.options.mode), header.options.seed.value, result.ticks.index,
                     result.final_hash.hex());
}

}  // namespace

void print_trace_line(const Match& match) {
  ReportJson players = ReportJson::array();
  for (const Avatar& avatar : match.avatars) {
    players.push_back({{"position", position_json(avatar.position)}, {"hits", avatar.hits}});
  }
  print_report_line({{"tick", match.tick.index - 1}, {"players", std::move(players)}});
}

void print_result(const MatchHeader& header, const MatchResult& result, bool as_json) {
  if (as_json) {
    print_report_line(result_json(header, result, header.players));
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
  if (!as_json) {
    fmt::print(
        "{}: {}: {}{}\n", printable(file), verdict_name(found.verdict), found.reason,
        found.result ? fmt::format(" ({})", result_summary(*found.header, *found.result)) : "");
    return;
  }
  ReportJson line{{"file", file},
                  {"verdict", verdict_name(found.verdict)},
                  {"reason", found.reason},
                  {"first_bad_tick", nullptr},
                  {"flags", ReportJson::array()}};
  if (found.first_bad_tick) line["first_bad_tick"] = found.first_bad_tick->index;
  if (found.header) line["level"] = found.header->level.hex();
  if (found.signer) line["signer"] = found.signer->hex();
  line.update(result_json(found.header, found.result, found.players));
  print_report_line(line);
}

}  // namespace tutti
