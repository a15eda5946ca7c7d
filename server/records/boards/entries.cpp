#include "server/records/boards/entries.hpp"

#include <fmt/format.h>

namespace tutti {
namespace {

std::string_view runs_condition(RunsOf scope) {
  constexpr std::array kConditions{"match_id = ?", "player = ?",
                                   "match_id IN (SELECT match_id FROM replays WHERE witness = ?)",
                                   "board = ?"};
  return kConditions.at(static_cast<std::size_t>(scope));
}

// The index gives a player's runs best first, so the search ends at once unless those were struck.
void pick_best_run(Database& database, std::string_view player, std::string_view board) {
  std::optional<std::int64_t> best;
  if (database.value<bool>("SELECT is_open FROM boards WHERE id = ?", board) == true) {
    best = database.value<std::int64_t>(
        "SELECT id FROM run_facts WHERE player = ? AND board = ? AND fault = 0 "
        "AND ruling IS NOT 'strike' AND NOT banned AND watchable AND NOT purged "
        "ORDER BY sort_key LIMIT 1",
        player, board);
  }
  const auto listed = database.value<std::int64_t>(
      "SELECT run FROM entries WHERE player = ? AND board = ?", player, board);
  if (listed == best) return;
  database.run("DELETE FROM entries WHERE run = ?", listed);
  database.run(
      "INSERT INTO entries (board, sort_key, player, run) "
      "SELECT board, sort_key, player, id FROM runs WHERE id = ?",
      best);
}

void pick_best_runs(Database& database, RunsOf scope, std::string_view id) {
  Statement row = database.query(
      fmt::format("SELECT DISTINCT player, board FROM runs WHERE {}", runs_condition(scope)), id);
  while (row.step()) {
    const auto player = row.take<std::string>();
    pick_best_run(database, player, row.take<std::string>());
  }
}

void open_or_close_flags(Database& database, RunsOf scope, std::string_view id) {
  database.run(
      fmt::format(
          "UPDATE flags SET is_open = NOT is_open WHERE run IN (SELECT id FROM runs WHERE {}) "
          "AND is_open != (SELECT ruling IS NULL AND NOT purged FROM run_facts WHERE id = run)",
          runs_condition(scope)),
      id);
}

// This lets the index skip the runs of a purged board, which may be many.
constexpr std::string_view kMayOpenSinceThePurge =
    "board = ?1 AND opens_at > (SELECT ifnull(max(at), -1) FROM not_undone "
    "WHERE subject = ?1 AND action = 'purge')";

// The earliest match that may open the board names it, whichever was recorded first.
void choose_title(Database& database, std::string_view board) {
  const auto title = database.value<std::string>(
      fmt::format("SELECT (SELECT title FROM matches WHERE id = match_id) FROM run_facts "
                  "WHERE {} AND witnessed AND NOT purged ORDER BY opens_at, match_id LIMIT 1",
                  kMayOpenSinceThePurge),
      board);
  if (title)
    database.run("UPDATE boards SET title = ?1 WHERE id = ?2 AND title != ?1", title, board);
}

// Gives whether the board has just opened or closed.
bool open_or_close(Database& database, std::string_view board) {
  // The latest runs are the likeliest to have their files still.
  const auto opener = database.value<std::int64_t>(
      fmt::format("SELECT id FROM openers WHERE {} ORDER BY opens_at DESC LIMIT 1",
                  kMayOpenSinceThePurge),
      board);
  return database
      .value<int>("UPDATE boards SET is_open = ?1 WHERE id = ?2 AND is_open != ?1 RETURNING 1",
                  opener.has_value(), board)
      .has_value();
}

}  // namespace

void refresh_entries(Database& database, RunsOf scope, std::string_view id) {
  for (const std::string& board : database.column<std::string>(
           fmt::format("SELECT DISTINCT board FROM runs WHERE {}", runs_condition(scope)), id)) {
    choose_title(database, board);
    if (open_or_close(database, board)) pick_best_runs(database, RunsOf::board, board);
  }
  pick_best_runs(database, scope, id);
  open_or_close_flags(database, scope, id);
}

void forget_replay_file(Database& database, std::string_view name, FileFate fate) {
  const auto match = database.value<MatchId>("SELECT match_id FROM replays WHERE file = ?", name);
  if (!match) return;
  database.run("UPDATE replays SET file = NULL, is_missing = ? WHERE file = ?",
               fate == FileFate::missing, name);
  database.run(
      "DELETE FROM publish_queue WHERE match_id = ?1 "
      "AND NOT EXISTS (SELECT 1 FROM replays WHERE match_id = ?1 AND file NOT NULL)",
      *match);
  refresh_entries(database, RunsOf::match, match->hex());
}

}  // namespace tutti
