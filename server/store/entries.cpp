#include "server/store/entries.hpp"

#include <fmt/core.h>

namespace tutti {

void refresh_entries(Database& database, RunsOf scope, std::string_view id) {
  constexpr std::array kConditions{"match_id = ?", "player = ?",
                                   "match_id IN (SELECT match_id FROM replays WHERE witness = ?)",
                                   "board = ?"};
  const std::string concerned = fmt::format("(SELECT DISTINCT player, board FROM runs WHERE {})",
                                            kConditions.at(static_cast<std::size_t>(scope)));
  // CROSS JOIN fixes the order of the loops, so that a large board is never scanned.
  database.run(fmt::format("DELETE FROM entries WHERE run IN "
                           "(SELECT run FROM {} CROSS JOIN entries USING (player, board))",
                           concerned),
               id);
  database.run(
      fmt::format("INSERT INTO entries (board, sort_key, player, run) "
                  "SELECT board, min(sort_key), player, id "
                  "FROM {} CROSS JOIN run_facts USING (player, board) "
                  "WHERE fault = 0 AND ruling IS NOT 'strike' AND NOT banned AND watchable "
                  "GROUP BY player, board",
                  concerned),
      id);
}

void forget_replay_file(Database& database, std::string_view name) {
  const auto match = database.value<MatchId>("SELECT match_id FROM replays WHERE file = ?", name);
  if (!match) return;
  database.run("UPDATE replays SET file = NULL WHERE file = ?", name);
  database.run(
      "DELETE FROM publish_queue WHERE match_id = ?1 "
      "AND NOT EXISTS (SELECT 1 FROM replays WHERE match_id = ?1 AND file NOT NULL)",
      *match);
  refresh_entries(database, RunsOf::match, match->hex());
}

}  // namespace tutti
