#include "server/records/queries.hpp"

#include <fmt/format.h>

#include "server/records/boards/visibility.hpp"
#include "server/records/chat_log.hpp"
#include "server/records/database/database.hpp"
#include "server/records/level_archive.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kShortestIdPrefix = 8;

MatchOptions take_options(Statement& row) {
  return {row.take<Mode>(), row.take<int>(), row.take<int>(), {row.take<std::uint32_t>()}};
}

std::vector<Board> select_boards(Database& database, std::string_view clauses,
                                 const auto&... values) {
  Statement row = database.query(
      fmt::format("SELECT id, level, mode, lives, speed, seed, team_size, bots, rules_version, "
                  "title, size FROM boards {}",
                  clauses),
      values...);
  std::vector<Board> boards;
  while (row.step()) {
    boards.push_back({row.take<BoardId>(),
                      {row.take<LevelId>(), take_options(row), row.take<int>(), row.take<bool>(),
                       row.take<std::uint32_t>()},
                      row.take<std::string>(),
                      row.take<int>()});
  }
  return boards;
}

std::vector<RecordedMatch> select_matches(Database& database, Audience audience,
                                          std::string_view clauses, const auto&... values) {
  Statement row = database.query(
      fmt::format("SELECT id, level, title, mode, lives, speed, seed, started_at, ticks, players, "
                  "(SELECT witness FROM replay_facts WHERE match_id = id "
                  " ORDER BY file IS NULL, trusted DESC), "
                  "EXISTS (SELECT 1 FROM replays WHERE match_id = id AND file NOT NULL), "
                  "is_private, is_purged FROM {} {}",
                  visible_matches(audience), clauses),
      values...);
  std::vector<RecordedMatch> matches;
  while (row.step()) {
    matches.push_back({row.take<MatchId>(), row.take<LevelId>(), row.take<std::string>(),
                       take_options(row), row.take<UnixTime>(), Tick{row.take<int>()},
                       row.take<int>(), row.take<PublicKey>(), row.take<bool>(), row.take<bool>(),
                       row.take<bool>()});
  }
  return matches;
}

RunStatus take_status(Statement& row) {
  auto status = row.take<RunStatus>();
  const bool is_purged = row.take<bool>();
  if (is_purged && status != RunStatus::private_match) status = RunStatus::purged;
  for (const RunStatus next :
       {RunStatus::struck, RunStatus::player_banned, RunStatus::witness_withdrawn,
        RunStatus::replay_removed, RunStatus::no_board, RunStatus::not_best}) {
    const bool applies = row.take<bool>();
    if (applies && status == RunStatus::ranked) status = next;
  }
  return status;
}

std::vector<RunFlag> flags_of_run(Database& database, std::int64_t run) {
  std::vector<RunFlag> flags;
  Statement row =
      database.query("SELECT kind, figure, detail FROM flags WHERE run = ? ORDER BY rowid", run);
  while (row.step()) {
    flags.push_back({row.take<std::string>(), row.take<double>(), row.take<std::string>()});
  }
  return flags;
}

// It leaves the ranks out.
std::vector<RunRecord> select_runs(Database& database, Audience audience, std::string_view clauses,
                                   const auto&... values) {
  Statement row = database.query(
      fmt::format("SELECT match_id, slot, board, name, player, bot, title, started_at, progress, "
                  "hits, dashes, filled_ticks, place, fault, purged, ruling IS 'strike', banned, "
                  "NOT witnessed, NOT watchable, NOT board_is_open, "
                  "r.id NOT IN (SELECT run FROM entries), "
                  "EXISTS (SELECT 1 FROM replays WHERE match_id = m.id AND file NOT NULL), "
                  "ruling IS 'strike', ruling IS 'clear', r.id IN (SELECT run FROM flags), r.id "
                  "FROM {} r JOIN matches m ON m.id = r.match_id {}",
                  visible_runs(audience), clauses),
      values...);
  std::vector<RunRecord> runs;
  while (row.step()) {
    runs.push_back({.id = {row.take<MatchId>(), {row.take<std::uint16_t>()}},
                    .board = row.take<BoardId>(),
                    .player = {row.take<std::string>(), row.take<PublicKey>(), row.take<bool>()},
                    .level_title = row.take<std::string>(),
                    .started_at = row.take<UnixTime>(),
                    .progress = row.take<float>(),
                    .hits = row.take<int>(),
                    .dashes = row.take<int>(),
                    .filled_ticks = row.take<int>(),
                    .place = row.take<int>(),
                    .status = take_status(row),
                    .has_replay = row.take<bool>(),
                    .is_struck = row.take<bool>(),
                    .cleared = row.take<bool>()});
    if (row.take<bool>()) runs.back().flags = flags_of_run(database, row.take<std::int64_t>());
  }
  return runs;
}

// The rank of the player's best run on the board of `run`.
int best_rank(Database& database, const RunRecord& run) {
  const auto key = database.value<Bytes>(
      "SELECT sort_key FROM entries WHERE player = ? AND board = ?", run.player.key, run.board);
  if (!key) return 0;
  return *database.value<int>(
      "SELECT (SELECT total(size) FROM tally_lengths l CROSS JOIN tallies t "
      " ON board = ?1 AND t.length = l.length "
      " AND prefix >= substr(?2, 1, shorter) AND prefix < substr(?2, 1, l.length)) + "
      "(SELECT count(*) FROM entries WHERE board = ?1 "
      " AND sort_key BETWEEN substr(?2, 1, (SELECT max(length) FROM tally_lengths)) AND ?2)",
      run.board, *key);
}

Result<std::vector<RunRecord>> read_runs(Store& store, Audience audience, std::string_view clauses,
                                         const auto&... values) {
  Database& database = database_of(store);
  return database.read([&]() -> Result<std::vector<RunRecord>> {
    std::vector<RunRecord> runs = select_runs(database, audience, clauses, values...);
    for (RunRecord& run : runs) {
      if (run.status == RunStatus::ranked) run.rank = best_rank(database, run);
    }
    return runs;
  });
}

// `sql` selects up to two ids that lie between its two parameters.
template <class Whole>
Result<Whole> complete_id(Store& store, std::string_view prefix, std::string_view noun,
                          std::string_view sql) {
  if (prefix.size() < kShortestIdPrefix ||
      prefix.find_first_not_of("0123456789abcdef") != std::string_view::npos) {
    return Error{fmt::format("a {} is named by at least {} hex digits in lower case, not by '{}'",
                             noun, kShortestIdPrefix, printable(prefix, 80)),
                 ErrorKind::usage};
  }
  return database_of(store).read([&]() -> Result<Whole> {
    const auto found = database_of(store).column<Whole>(sql, prefix, std::string{prefix} + "g");
    if (found.size() == 1) return found.front();
    if (found.empty()) return Error{fmt::format("no {} {} is known", noun, printable(prefix, 80))};
    return Error{fmt::format("{} fits more than one {}: {} and {}", prefix, noun, found[0].hex(),
                             found[1].hex())};
  });
}

}  // namespace

Result<std::vector<Board>> list_boards(Store& store, const BoardFilter& filter,
                                       const PageRange& range) {
  return database_of(store).read([&]() -> Result<std::vector<Board>> {
    return select_boards(database_of(store),
                         "WHERE size > 0 AND level = ifnull(?, level) AND bots = ifnull(?, bots) "
                         "AND (?3 = '' OR (bots, -size, title, id) > "
                         " (SELECT bots, -CAST(?3 AS INTEGER), title, id FROM boards "
                         " WHERE id = substr(?3, instr(?3, '.') + 1))) "
                         "ORDER BY bots, size DESC, title, id LIMIT ? OFFSET ?",
                         filter.level, filter.bots, range.after, range.bounded_limit(),
                         range.bounded_offset());
  });
}

Result<std::optional<BoardPage>> board_page(Store& store, const BoardId& id,
                                            const PageRange& range) {
  Database& database = database_of(store);
  return database.read([&]() -> Result<std::optional<BoardPage>> {
    const std::vector<Board> boards =
        select_boards(database,
                      "WHERE id = ?1 AND EXISTS (SELECT 1 FROM run_facts "
                      "WHERE board = ?1 AND opens_at NOT NULL AND NOT purged)",
                      id);
    if (boards.empty()) return std::optional<BoardPage>{};
    const std::optional<RunId> last = RunId::parse(range.after);
    const std::optional<Bytes> after =
        last ? database.value<Bytes>(
                   "SELECT sort_key FROM runs WHERE match_id = ? AND slot = ? AND board = ?",
                   last->match, last->slot.index, id)
             : std::nullopt;
    BoardPage page{boards.front()};
    if (!after && !range.after.empty()) return std::optional{std::move(page)};
    page.runs = select_runs(
        database, Audience::anyone,
        "WHERE r.id IN (SELECT run FROM entries WHERE board = ? AND sort_key > ifnull(?, x'') "
        "ORDER BY sort_key LIMIT ? OFFSET ?) ORDER BY sort_key",
        id, after, range.bounded_limit(), range.bounded_offset());
    int rank = after && !page.runs.empty() ? best_rank(database, page.runs.front()) - 1
                                           : range.bounded_offset();
    for (RunRecord& run : page.runs) run.rank = ++rank;
    return std::optional{std::move(page)};
  });
}

Result<std::optional<RunRecord>> best_run(Store& store, const BoardId& board,
                                          const PublicKey& player) {
  const Result<std::vector<RunRecord>> runs = read_runs(
      store, Audience::anyone,
      "WHERE r.id = (SELECT run FROM entries WHERE player = ? AND board = ?)", player, board);
  if (!runs) return runs.error();
  return runs->empty() ? std::nullopt : std::optional{runs->front()};
}

Result<std::vector<Placing>> placings_of(Store& store, const MatchId& match) {
  Database& database = database_of(store);
  return database.read([&]() -> Result<std::vector<Placing>> {
    std::vector<Placing> placings;
    for (const RunRecord& run :
         select_runs(database, Audience::moderators, "WHERE match_id = ? ORDER BY slot", match)) {
      placings.push_back({select_boards(database, "WHERE id = ?", run.board).at(0), run.status,
                          best_rank(database, run)});
    }
    return placings;
  });
}

Result<std::vector<RecordedMatch>> recent_matches(Store& store, const PageRange& range,
                                                  Audience audience, const MatchFilter& filter) {
  // A clause is there only if it is needed, or SQLite would use no index for it.
  std::string clauses = "WHERE true";
  if (filter.level) clauses += " AND level = ?1";
  if (filter.player) {
    clauses += fmt::format(" AND id IN (SELECT match_id FROM {} WHERE player = ?2)",
                           visible_runs(audience));
  }
  if (!range.after.empty()) {
    clauses +=
        " AND counted_at <= (SELECT counted_at FROM matches WHERE id = ?3)"
        " AND (counted_at, ifnull(received_us, 0), number) <"
        " (SELECT counted_at, ifnull(received_us, 0), rowid FROM matches WHERE id = ?3)";
  }
  clauses += " ORDER BY counted_at DESC, received_us DESC, number DESC LIMIT ?4 OFFSET ?5";
  return database_of(store).read([&]() -> Result<std::vector<RecordedMatch>> {
    return select_matches(database_of(store), audience, clauses, filter.level, filter.player,
                          range.after, range.bounded_limit(), range.bounded_offset());
  });
}

Result<std::optional<RecordedMatch>> find_match(Store& store, const MatchId& id,
                                                Audience audience) {
  return database_of(store).read([&]() -> Result<std::optional<RecordedMatch>> {
    const std::vector<RecordedMatch> found =
        select_matches(database_of(store), audience, "WHERE id = ?", id);
    return found.empty() ? std::nullopt : std::optional{found.front()};
  });
}

Result<std::vector<RunRecord>> runs_of_match(Store& store, const MatchId& id, Audience audience) {
  return read_runs(store, audience, "WHERE match_id = ? ORDER BY slot", id);
}

Result<std::vector<RunRecord>> player_history(Store& store, const PublicKey& player,
                                              const PageRange& range, Audience audience) {
  const RunId last = RunId::parse(range.after).value_or(RunId{});
  return read_runs(
      store, audience,
      fmt::format("WHERE player = ?1 {} ORDER BY played_at DESC, r.id DESC LIMIT ?4 OFFSET ?5",
                  range.after.empty()
                      ? ""
                      : "AND (played_at, r.id) < "
                        "(SELECT played_at, id FROM runs WHERE match_id = ?2 AND slot = ?3)"),
      player, last.match, last.slot.index, range.bounded_limit(), range.bounded_offset());
}

Result<std::vector<RunRecord>> flagged_runs(Store& store, const PageRange& range) {
  const RunId last = RunId::parse(range.after).value_or(RunId{});
  return read_runs(store, Audience::moderators,
                   "WHERE r.id IN (SELECT DISTINCT run FROM flags WHERE is_open "
                   "AND run > iif(?, 0, (SELECT id FROM runs WHERE match_id = ? AND slot = ?)) "
                   "ORDER BY run LIMIT ? OFFSET ?) ORDER BY r.id",
                   range.after.empty(), last.match, last.slot.index, range.bounded_limit(),
                   range.bounded_offset());
}

Result<int> count_flagged_runs(Store& store) {
  return database_of(store).read([&]() -> Result<int> {
    return *database_of(store).value<int>("SELECT count(DISTINCT run) FROM flags WHERE is_open");
  });
}

Result<std::optional<std::filesystem::path>> replay_file(Store& store, const MatchId& match,
                                                         Audience audience) {
  return database_of(store).read([&]() -> Result<std::optional<std::filesystem::path>> {
    const auto name = database_of(store).value<std::string>(
        fmt::format("SELECT file FROM {} JOIN replay_facts ON match_id = id "
                    "WHERE id = ? AND file NOT NULL ORDER BY trusted DESC",
                    visible_matches(audience)),
        match);
    return name ? std::optional{store.replays_dir() / *name} : std::nullopt;
  });
}

Result<std::optional<std::filesystem::path>> level_file(Store& store, const LevelId& level,
                                                        Audience audience) {
  return database_of(store).read([&]() -> Result<std::optional<std::filesystem::path>> {
    const auto played = database_of(store).value<int>(
        fmt::format("SELECT 1 FROM {} WHERE level = ? LIMIT 1", visible_matches(audience)), level);
    const std::filesystem::path file = archived_level_path(store.data_dir(), level);
    std::error_code ignored;
    return played && std::filesystem::exists(file, ignored) ? std::optional{file} : std::nullopt;
  });
}

Result<PublicKey> resolve_player(Store& store, std::string_view text, Audience audience) {
  if (const std::optional<PublicKey> key = PublicKey::parse(text)) return *key;
  // A moderator may also name a key that was banned or purged, and has no run here.
  const std::string_view decided =
      audience == Audience::anyone
          ? ""
          : "UNION SELECT subject FROM decisions WHERE topic IN ('ban', 'purge') "
            "AND length(subject) = 64 AND subject BETWEEN ?1 AND ?2";
  // The first and the last that fit tell whether there are two, without passing all runs between.
  Result<PublicKey> played = complete_id<PublicKey>(
      store, text, "player",
      fmt::format("SELECT * FROM (SELECT player FROM {0} WHERE player BETWEEN ?1 AND ?2 ORDER BY "
                  "player LIMIT 1) "
                  "UNION SELECT * FROM (SELECT player FROM {0} WHERE player BETWEEN ?1 AND ?2 "
                  "ORDER BY player DESC LIMIT 1) {1} LIMIT 2",
                  visible_runs(audience), decided));
  const std::optional<Fingerprint> fingerprint = Fingerprint::parse(text);
  if (played || audience == Audience::anyone || !fingerprint) return played;
  const Result<std::optional<PublicKey>> speaker = find_speaker(store, *fingerprint);
  return speaker && *speaker ? **speaker : played;
}

Result<MatchId> resolve_match(Store& store, std::string_view text, Audience audience) {
  return complete_id<MatchId>(
      store, text, "match",
      fmt::format("SELECT id FROM {} WHERE id BETWEEN ? AND ? LIMIT 2", visible_matches(audience)));
}

Result<RunId> resolve_run(Store& store, std::string_view text, Audience audience) {
  const std::size_t colon = text.find(':');
  const std::int64_t slot =
      colon == std::string_view::npos ? -1 : parse_whole(text.substr(colon + 1)).value_or(-1);
  if (slot < 0 || slot >= kMaxPlayers) {
    return Error{fmt::format("a run is named as MATCH:SLOT, not as '{}'", printable(text, 80)),
                 ErrorKind::usage};
  }
  const Result<MatchId> match = resolve_match(store, text.substr(0, colon), audience);
  if (!match) return match.error();
  return RunId{*match, {static_cast<std::uint16_t>(slot)}};
}

}  // namespace tutti
