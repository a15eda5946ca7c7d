#include "server/records/files/spared_replays.hpp"

#include <fmt/format.h>

#include "server/records/boards/visibility.hpp"

namespace tutti {
namespace {

// Each of these is a condition on `r`, a public run, and `f`, one of its match's replays.

constexpr std::string_view kHasABoard = "(r.opens_at NOT NULL OR r.board_is_open)";

constexpr std::string_view kAwaitsADecision = "r.id IN (SELECT run FROM flags) AND ruling IS NULL";

// Unbanning needs only the key's best run, and a flood must not be kept because it was banned.
constexpr std::string_view kIsBestOfABannedKey =
    "banned AND NOT EXISTS (SELECT 1 FROM run_facts WHERE player = r.player AND board = r.board "
    "AND sort_key < r.sort_key AND fault = 0 AND ruling IS NOT 'strike' AND watchable "
    "AND NOT purged)";

// Without it, the ranked runs that may not open their board would lose it.
constexpr std::string_view kHoldsItsBoardOpen =
    "r.id = (SELECT id FROM openers WHERE board = r.board ORDER BY opens_at DESC LIMIT 1) "
    "AND EXISTS (SELECT 1 FROM entries WHERE board = r.board) "
    "AND NOT EXISTS (SELECT 1 FROM entries e CROSS JOIN runs ON id = run "
    "WHERE e.board = r.board AND opens_at NOT NULL)";

// A condition on `f`. Its first parameter is the last run whose flags count.
std::string sparing_condition() {
  return fmt::format(
      "(EXISTS (SELECT 1 FROM run_facts WHERE match_id = f.match_id AND ruling IS 'strike' "
      "  AND NOT purged) "
      "OR EXISTS (SELECT 1 FROM {runs} r WHERE r.match_id = f.match_id AND ("
      "  r.id IN (SELECT run FROM entries) OR f.match_id IN (SELECT match_id FROM publish_queue)"
      "  OR {has_board} AND (r.id <= ?1 AND {awaits}"
      "    OR fault = 0 AND (NOT f.trusted OR {banned} OR {opener})))))",
      fmt::arg("runs", visible_runs(Audience::anyone)), fmt::arg("has_board", kHasABoard),
      fmt::arg("awaits", kAwaitsADecision), fmt::arg("banned", kIsBestOfABannedKey),
      fmt::arg("opener", kHoldsItsBoardOpen));
}

std::int64_t last_flagged_run_within(Database& database, int max_runs) {
  const auto first_beyond = database.value<std::int64_t>(
      fmt::format("SELECT id FROM {} r WHERE {} AND {} AND watchable ORDER BY id LIMIT 1 OFFSET ?",
                  visible_runs(Audience::anyone), kAwaitsADecision, kHasABoard),
      max_runs);
  return first_beyond.value_or(INT64_MAX) - 1;
}

}  // namespace

SparedReplays::SparedReplays(Database& database, int max_flagged_runs)
    : database_(&database),
      last_flagged_run_(last_flagged_run_within(database, max_flagged_runs)) {}

std::set<std::string> SparedReplays::file_names() const {
  const auto names = database_->column<std::string>(
      "SELECT file FROM replay_facts f WHERE file NOT NULL AND " + sparing_condition(),
      last_flagged_run_);
  return {names.begin(), names.end()};
}

std::optional<bool> SparedReplays::spares(std::string_view file_name) const {
  return database_->value<bool>(
      fmt::format("SELECT {} FROM replay_facts f WHERE file = ?2", sparing_condition()),
      last_flagged_run_, file_name);
}

}  // namespace tutti
