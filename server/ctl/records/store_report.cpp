#include "server/ctl/records/store_report.hpp"

#include <cmath>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include "protocol/messages/messages.hpp"
#include "server/records/conduct_json.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

using StoreJson = nlohmann::ordered_json;
using TableRow = std::vector<std::string>;

// One thing, in both forms.
struct Listed {
  StoreJson json;
  TableRow row;
  std::vector<std::string> notes;  // Lines under its row.
};

Status print_store_json(const StoreJson& json) {
  fmt::print("{}\n", json.dump(-1, ' ', false, StoreJson::error_handler_t::replace));
  return Ok{};
}

void print_listed_table(const TableRow& heading, const std::vector<Listed>& items) {
  std::vector<std::size_t> widths;
  for (std::size_t column = 0; column < heading.size(); ++column) {
    widths.push_back(heading[column].size());
    for (const Listed& item : items) {
      widths.back() = std::max(widths.back(), graphemes(item.row[column]).size());
    }
  }
  const auto print_row = [&](const TableRow& row) {
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      fmt::print("{:{}}  ", printable(row[column]), widths[column]);
    }
    fmt::print("{}\n", printable(row.back()));
  };
  print_row(heading);
  for (const Listed& item : items) {
    print_row(item.row);
    for (const std::string& note : item.notes) fmt::print("    {}\n", printable(note));
  }
}

struct Listing {
  std::string name;  // The name of its field in JSON.
  TableRow heading;
  StoreJson other_fields = StoreJson::object();
};

template <class T>
Status print_listing(Listing listing, const Result<std::vector<T>>& things, const auto& describe,
                     const ModeratorFlags& flags) {
  if (!things) return things.error();
  std::vector<Listed> items;
  for (const T& thing : *things) items.push_back(describe(thing));
  if (flags.json) {
    StoreJson& array = listing.other_fields[listing.name] = StoreJson::array();
    for (const Listed& item : items) array.push_back(item.json);
    return print_store_json(listing.other_fields);
  }
  if (items.empty()) {
    fmt::print("no {}\n", listing.name);
  } else {
    print_listed_table(listing.heading, items);
  }
  if (flags.is_paged && std::ssize(items) == flags.range.limit) {
    std::fflush(stdout);
    fmt::print(stderr, "there may be more: use --offset {}\n",
               flags.range.offset + std::ssize(items));
  }
  return Ok{};
}

std::string utc_text(UnixTime time) {
  constexpr UnixTime kLatestShown = 253'402'300'799;
  return fmt::format("{:%Y-%m-%d %H:%M}", fmt::gmtime(std::clamp<UnixTime>(time, 0, kLatestShown)));
}

template <class T>
StoreJson json_or_null(const std::optional<T>& value) {
  return value ? StoreJson(*value) : StoreJson(nullptr);
}

// Enough of an id for a command to take it back.
std::string short_id(const MatchId& match) { return match.hex().substr(0, 12); }

Listed listed_board(const Board& board) {
  const BoardTerms& terms = board.terms;
  const MatchOptions& options = terms.options;
  return {{{"id", board.id.hex()},
           {"level", terms.level.hex()},
           {"title", board.level_title},
           {"rules_version", terms.rules_version},
           {"mode", mode_name(options.mode)},
           {"lives", options.lives},
           {"speed", options.speed / 100.0},
           {"seed", options.seed == Seed{} ? StoreJson(nullptr) : StoreJson(options.seed.value)},
           {"team_size", terms.team_size},
           {"bots", terms.bots},
           {"size", board.size}},
          {board.id.hex(), std::to_string(board.size), terms.level.hex().substr(0, 8), terms.text(),
           board.level_title}};
}

Listed listed_match(const RecordedMatch& match) {
  const char* access = match.is_private ? "private" : match.is_purged ? "purged" : "public";
  return {{{"id", match.id.hex()},
           {"level", match.level.hex()},
           {"title", match.level_title},
           {"mode", mode_name(match.options.mode)},
           {"started_at", match.started_at},
           {"ticks", match.ticks.index},
           {"players", match.players},
           {"witness", match.witness.hex()},
           {"has_replay", match.has_replay},
           {"private", match.is_private},
           {"purged", match.is_purged}},
          {short_id(match.id), utc_text(match.started_at),
           std::string{mode_name(match.options.mode)}, std::to_string(match.players),
           std::to_string(match.ticks.index / kTicksPerSecond), fingerprint_of(match.witness).hex(),
           match.has_replay ? "kept" : "gone", access, match.level_title}};
}

const TableRow kRunHeading{"RUN",    "STARTED (UTC)", "STATUS", "PROGRESS", "HITS",
                           "DASHES", "LEVEL",         "PLAYER", "NAME"};

Listed listed_run(Store& store, const RunRecord& run) {
  const Result<std::optional<std::filesystem::path>> file =
      replay_file(store, run.id.match, Audience::moderators);
  const std::optional<std::string> path =
      file && *file ? std::optional{(*file)->string()} : std::nullopt;
  const bool is_ranked = run.status == RunStatus::ranked;
  const std::string fingerprint = fingerprint_of(run.player.key).hex();
  Listed listed{
      {{"run", run.id.text()},
       {"board", run.board.hex()},
       {"status", status_name(run.status)},
       {"rank", is_ranked ? StoreJson(run.rank) : StoreJson(nullptr)},
       {"name", run.player.name},
       {"fingerprint", fingerprint},
       {"key", run.player.key.hex()},
       {"bot", run.player.bot},
       {"title", run.level_title},
       {"started_at", run.started_at},
       {"progress", run.progress},
       {"hits", run.hits},
       {"dashes", run.dashes},
       {"filled_ticks", run.filled_ticks},
       {"replay", json_or_null(path)},
       {"cleared", run.cleared},
       {"flags", StoreJson::array()}},
      {fmt::format("{}:{}", short_id(run.id.match), run.id.slot.index), utc_text(run.started_at),
       is_ranked ? fmt::format("#{}", run.rank) : std::string{status_name(run.status)},
       fmt::format("{:.1f}%", std::floor(1000.0 * run.progress) / 10), std::to_string(run.hits),
       std::to_string(run.dashes), run.level_title, fingerprint, run.player.name}};
  for (const RunFlag& flag : run.flags) {
    listed.json["flags"].push_back(
        {{"kind", flag.kind}, {"figure", flag.figure}, {"message", flag.detail}});
    listed.notes.push_back(
        fmt::format("{}{}: {}", flag.kind, run.cleared ? " (cleared)" : "", flag.detail));
  }
  if (!run.flags.empty() && path) listed.notes.push_back("replay: " + *path);
  return listed;
}

Listed listed_player(const KnownPlayer& known) {
  const PlayerInfo& player = known.player;
  const std::string fingerprint = fingerprint_of(player.key).hex();
  return {{{"name", player.name},
           {"fingerprint", fingerprint},
           {"key", player.key.hex()},
           {"bot", player.bot},
           {"runs", known.runs},
           {"flagged_runs", known.flagged_runs},
           {"last_played", known.last_played}},
          {fingerprint, utc_text(known.last_played), std::to_string(known.runs),
           std::to_string(known.flagged_runs), player.bot ? "yes" : "no", player.name}};
}

std::string decision_words(const Decision& decision) {
  std::string words{action_name(decision.action)};
  if (decision.undoes) words += fmt::format(" {}", *decision.undoes);
  if (decision.until) words += " until " + utc_text(*decision.until);
  if (decision.undone) words += " (undone)";
  return words;
}

Listed listed_decision(const Decision& decision) {
  const Author& author = decision.author;
  return {decision_json(decision),
          {std::to_string(decision.number), utc_text(author.at), author.who,
           decision_words(decision), decision.subject},
          {author.reason}};
}

Listed listed_witness(const WitnessKey& key) {
  const char* state = !key.trusted ? "withdrawn" : key.is_own ? "own" : "trusted";
  return {{{"key", key.key.hex()},
           {"trusted", key.trusted},
           {"own", key.is_own},
           {"matches", key.matches},
           {"decision", listed_decision(key.decision).json}},
          {key.key.hex(), state, std::to_string(key.matches), key.decision.author.reason}};
}

}  // namespace

Status print_boards(const Result<std::vector<Board>>& boards, const ModeratorFlags& flags) {
  return print_listing({"boards", {"BOARD", "PLAYERS", "LEVEL", "TERMS", "TITLE"}}, boards,
                       listed_board, flags);
}

Status print_board_page(Store& store, const BoardPage& page, const ModeratorFlags& flags) {
  if (!flags.json) {
    fmt::print("{}: {}; {} ranked\n", printable(page.board.level_title), page.board.terms.text(),
               page.board.size);
  }
  return print_listing<RunRecord>(
      {"runs", kRunHeading, StoreJson::object({{"board", listed_board(page.board).json}})},
      page.runs, [&](const RunRecord& run) { return listed_run(store, run); }, flags);
}

Status print_matches(const Result<std::vector<RecordedMatch>>& matches,
                     const ModeratorFlags& flags) {
  return print_listing({"matches",
                        {"MATCH", "STARTED (UTC)", "MODE", "PLAYERS", "SECONDS", "WITNESS",
                         "REPLAY", "ACCESS", "LEVEL"}},
                       matches, listed_match, flags);
}

Status print_runs(Store& store, const Result<std::vector<RunRecord>>& runs,
                  const ModeratorFlags& flags) {
  return print_listing(
      {"runs", kRunHeading}, runs, [&](const RunRecord& run) { return listed_run(store, run); },
      flags);
}

Status print_players(const Result<std::vector<KnownPlayer>>& players, const ModeratorFlags& flags) {
  return print_listing(
      {"players", {"PLAYER", "LAST PLAYED (UTC)", "RUNS", "FLAGGED", "BOT", "NAME"}}, players,
      listed_player, flags);
}

Status print_decision(const Result<Decision>& decision, bool json) {
  if (!decision) return decision.error();
  if (json) return print_store_json(listed_decision(*decision).json);
  fmt::print("decision {}: {}: {}\n", decision->number, decision_words(*decision),
             decision->subject);
  return Ok{};
}

Status print_decisions(const Result<std::vector<Decision>>& decisions,
                       const ModeratorFlags& flags) {
  return print_listing({"decisions", {"NUMBER", "WHEN (UTC)", "WHO", "DECISION", "SUBJECT"}},
                       decisions, listed_decision, flags);
}

Status print_moderators(const Result<std::vector<Moderator>>& moderators,
                        const ModeratorFlags& flags) {
  const auto listed = [](const Moderator& one) {
    return Listed{moderator_json(one),
                  {std::string{role_name(one.role)}, utc_text(one.added_at), one.name}};
  };
  return print_listing({"moderators", {"ROLE", "ADDED (UTC)", "NAME"}}, moderators, listed, flags);
}

Status print_reports(const Result<std::vector<KeptReport>>& reports, const ModeratorFlags& flags) {
  const auto listed = [](const KeptReport& kept) {
    const PlayerReport& report = kept.report;
    Listed one{
        kept_report_json(kept),
        {std::to_string(kept.number), utc_text(report.at),
         std::string{kReportCauseNames.at(static_cast<std::size_t>(report.cause))},
         report.match ? fmt::format("{} at tick {}", short_id(*report.match), report.tick.index)
                      : "-",
         fingerprint_of(report.accused.key).hex(), report.accused.name},
        {fmt::format("from {} {}: {}", fingerprint_of(report.reporter.key).hex(),
                     report.reporter.name, report.comment)}};
    for (const SaidLine& line : report.chat)
      one.notes.push_back(fmt::format("  {} {}: {}", fingerprint_of(line.speaker.key).hex(),
                                      line.speaker.name, line.text));
    return one;
  };
  return print_listing({"reports", {"NUMBER", "WHEN (UTC)", "CAUSE", "MATCH", "ACCUSED", "NAME"}},
                       reports, listed, flags);
}

Status print_chat(const Result<std::vector<SaidLine>>& lines, const ModeratorFlags& flags) {
  const auto listed = [](const SaidLine& line) {
    return Listed{said_line_json(line),
                  {utc_text(line.at), line.room, fingerprint_of(line.speaker.key).hex(),
                   line.speaker.name, line.text}};
  };
  return print_listing({"lines", {"WHEN (UTC)", "ROOM", "PLAYER", "NAME", "TEXT"}}, lines, listed,
                       flags);
}

Status print_witness_keys(const Result<std::vector<WitnessKey>>& keys,
                          const ModeratorFlags& flags) {
  return print_listing({"keys", {"KEY", "STATE", "MATCHES", "REASON"}}, keys, listed_witness,
                       flags);
}

Status print_scan(const Result<ScanReport>& scan, bool json) {
  if (!scan) return scan.error();
  if (json) {
    return print_store_json({{"recorded", scan->recorded},
                             {"missing", scan->missing},
                             {"unfinished", scan->unfinished},
                             {"refused", scan->refused}});
  }
  for (const std::string& refusal : scan->refused) fmt::print("refused {}\n", refusal);
  fmt::print("{} recorded, {} refused, {} unfinished, {} missing\n", scan->recorded,
             scan->refused.size(), scan->unfinished, scan->missing);
  return Ok{};
}

Status print_copy(const Result<BackupReport>& copy, const std::string& folder, bool json) {
  if (!copy) return copy.error();
  if (json) {
    return print_store_json({{"folder", folder}, {"files", copy->files}, {"bytes", copy->bytes}});
  }
  fmt::print("copied {} files, {}, to {}\n", copy->files, byte_size(copy->bytes),
             printable(folder));
  return Ok{};
}

}  // namespace tutti
