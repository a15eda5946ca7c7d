#include "shared/replay/report_json.hpp"

#include <nlohmann/json.hpp>

namespace tutti {
namespace {

using ReportJson = nlohmann::ordered_json;

// A file's name need not be UTF-8.
std::string one_line(const ReportJson& json) {
  return json.dump(-1, ' ', false, ReportJson::error_handler_t::replace);
}

ReportJson position_json(Vec2 position) { return {position.x + 0.0F, position.y + 0.0F}; }

void add_result(ReportJson& json, const std::optional<MatchHeader>& header,
                const std::optional<MatchResult>& result, std::span<const PlayerInfo> players) {
  for (const char* field : {"ticks", "seed", "final_hash"}) json[field] = nullptr;
  json["players"] = ReportJson::array();
  if (header) json["seed"] = header->options.seed.value;
  if (!result) return;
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
}

ReportJson verification_object(const Verification& found, std::optional<std::string_view> file) {
  ReportJson json;
  if (file) json["file"] = *file;
  json["verdict"] = verdict_name(found.verdict);
  json["reason"] = found.reason;
  json["first_bad_tick"] = nullptr;
  if (found.first_bad_tick) json["first_bad_tick"] = found.first_bad_tick->index;
  json["flags"] = ReportJson::array();
  for (const ReviewFlag& flag : found.flags) {
    json["flags"].push_back({{"kind", flag_name(flag.kind)},
                             {"slot", flag.slot.index},
                             {"player", found.players[flag.slot.index].name},
                             {"figure", flag.figure},
                             {"threshold", flag.threshold},
                             {"message", flag.sentence}});
  }
  if (found.header) json["level"] = found.header->level.hex();
  if (found.signer) json["signer"] = found.signer->hex();
  add_result(json, found.header, found.result, found.players);
  return json;
}

ReportJson player_json(const PlayerInfo& player) {
  return {{"name", player.name}, {"key", player.key.hex()}, {"bot", player.bot}};
}

ReportJson header_json(const MatchHeader& header) {
  ReportJson players = ReportJson::array();
  for (const PlayerInfo& player : header.players) players.push_back(player_json(player));
  return {{"match", header.id.hex()},
          {"rules_version", header.rules_version()},
          {"level", header.level.hex()},
          {"level_title", header.level_title},
          {"mode", mode_name(header.options.mode)},
          {"lives", header.options.lives},
          {"speed", header.options.speed / 100.0},
          {"seed", header.options.seed.value},
          {"seed_source", seed_source_name(header.seed_source)},
          {"practice", header.options.practice_from.has_value()},
          {"started_at", header.started_at},
          {"private", header.ranking.is_private},
          {"new_board", new_board_name(header.ranking.new_board)},
          {"team_counts_keys", header.ranking.team_counts_keys},
          {"players", std::move(players)}};
}

}  // namespace

std::string trace_json(const Match& match) {
  ReportJson players = ReportJson::array();
  for (const Avatar& avatar : match.avatars) {
    players.push_back({{"position", position_json(avatar.position)}, {"hits", avatar.hits}});
  }
  return one_line({{"tick", match.tick.index - 1}, {"players", std::move(players)}});
}

std::string result_json(const MatchHeader& header, const MatchResult& result) {
  ReportJson json;
  add_result(json, header, result, header.players);
  return one_line(json);
}

std::string verification_json(const Verification& found, std::optional<std::string_view> file) {
  return one_line(verification_object(found, file));
}

std::string inspection_json(const Verification& found, std::string_view file) {
  ReportJson json = verification_object(found, file);
  json["header"] = found.header ? header_json(*found.header) : ReportJson{};
  for (std::size_t slot = 0; slot < found.figures.size(); ++slot) {
    const RunFigures& run = found.figures[slot];
    json["players"][slot].update(player_json(found.players[slot]));
    json["players"][slot].update({{"changes_per_second", run.changes_per_second},
                                  {"last_moment_dodges", run.last_moment_dodges},
                                  {"filled_ticks", run.filled_ticks},
                                  {"ticks_alive", run.ticks_alive}});
  }
  for (std::size_t index = 0; index < found.flags.size(); ++index) {
    const ReviewFlag& flag = found.flags[index];
    ReportJson& ticks = json["flags"][index]["ticks"] = ReportJson::array();
    for (const Tick tick : found.moments[flag.slot.index].behind(flag.kind))
      ticks.push_back(tick.index);
  }
  ReportJson hits = ReportJson::array();
  for (const Hit& hit : found.hits) {
    hits.push_back({{"tick", hit.tick.index},
                    {"time", hit.level_seconds},
                    {"slot", hit.slot.index},
                    {"player", found.players[hit.slot.index].name},
                    {"hazard", hit.hazard},
                    {"position", position_json(hit.position)}});
  }
  json["hits"] = std::move(hits);
  return one_line(json);
}

}  // namespace tutti
