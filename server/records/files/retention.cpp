#include "server/records/retention.hpp"

#include <fmt/format.h>

#include "server/records/boards/entries.hpp"
#include "server/records/boards/visibility.hpp"
#include "server/records/files/level_retention.hpp"
#include "server/records/files/spared_replays.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"

namespace tutti {
namespace {

// A finished replay that the database lacks may be a result that players were told is saved.
bool is_abandoned(const KeptFile& file, UnixTime now) {
  if (file.is_fresh(now)) return false;
  if (is_draft(file.path)) return true;
  const Result<Bytes> bytes = read_file(file.path, kMaxReplayBytes);
  if (!bytes || !is_cut_short(*bytes)) return false;
  const Result<MatchHeader> header = read_replay_header(*bytes);
  return header || header.error().kind != ErrorKind::unsupported;
}

// Anyone can make countless matches that are private or on no board, so these leave no history.
bool is_worth_remembering(Database& database, const MatchId& match) {
  return *database.value<bool>(
      fmt::format("SELECT EXISTS (SELECT 1 FROM replays WHERE match_id = ?1 AND file NOT NULL) "
                  "OR EXISTS (SELECT 1 FROM {} WHERE match_id = ?1 "
                  "AND (opens_at NOT NULL OR board_is_open))",
                  visible_runs(Audience::anyone)),
      match);
}

// The match must have no file left, and so no entry.
void erase_match(Database& database, const MatchId& match) {
  const auto boards =
      database.column<BoardId>("SELECT DISTINCT board FROM runs WHERE match_id = ?", match);
  for (const std::string_view sql :
       {"DELETE FROM flags WHERE run IN (SELECT id FROM runs WHERE match_id = ?)",
        "DELETE FROM runs WHERE match_id = ?", "DELETE FROM replays WHERE match_id = ?",
        "DELETE FROM matches WHERE id = ?"}) {
    database.run(sql, match);
  }
  for (const BoardId& board : boards) {
    database.run(
        "DELETE FROM boards WHERE id = ?1 "
        "AND NOT EXISTS (SELECT 1 FROM runs WHERE board = ?1)",
        board);
  }
}

// The transaction keeps a moderator from needing the file between the look and the removal. The
// file goes first, since on a full disk nothing can be committed before that.
Result<bool> remove_unless_spared(Database& database, const SparedReplays& spared,
                                  const KeptFile& file, UnixTime now) {
  return database.write([&]() -> Result<bool> {
    const std::string name = file.path.filename().string();
    const std::optional<bool> is_spared = spared.spares(name);
    if (is_spared ? *is_spared : !is_abandoned(file, now)) return false;
    std::error_code fault;
    std::filesystem::remove(file.path, fault);
    if (fault) return path_error("remove", file.path, fault);
    const auto match = database.value<MatchId>("SELECT match_id FROM replays WHERE file = ?", name);
    forget_replay_file(database, name, FileFate::expired);
    if (match && !is_worth_remembering(database, *match)) erase_match(database, *match);
    return true;
  });
}

struct RetentionPass {
  Database& database;
  const RetentionPolicy& policy;
  UnixTime now;
  NeededLevels& levels;
  RetentionReport& report;

  [[nodiscard]] bool is_due(const KeptFile& file) const {
    return (policy.max_age_seconds && now - file.written_at > *policy.max_age_seconds) ||
           (policy.max_bytes && report.kept_bytes > *policy.max_bytes);
  }

  // `files` come the oldest first.
  Status remove_due_replays(const std::vector<KeptFile>& files) {
    if (files.empty() || !is_due(files.front())) return Ok{};
    // Most old files are spared pass after pass: one read finds those without holding up a writer.
    std::set<std::string> spared_names;
    const auto spared = database.read([&]() -> Result<SparedReplays> {
      const SparedReplays found{database, policy.max_flagged_runs};
      spared_names = found.file_names();
      return found;
    });
    if (!spared) return spared.error();
    Status outcome = Ok{};
    for (const KeptFile& file : files) {
      if (!is_due(file)) break;
      if (spared_names.contains(file.path.filename().string())) continue;
      const Result<bool> removed = remove_unless_spared(database, *spared, file, now);
      if (!removed) outcome = removed.error();
      if (std::error_code ignored; std::filesystem::exists(file.path, ignored)) {
        if (!removed) break;
        continue;
      }
      ++report.removed;
      report.removed_bytes += file.bytes;
      report.kept_bytes -= file.bytes + levels.release(file);
    }
    return outcome;
  }
};

}  // namespace

Result<RetentionReport> apply_retention(Store& store, const RetentionPolicy& policy, UnixTime now) {
  const FolderLock lock{store.replays_dir(), FolderLock::IfTaken::give_up};
  const Result<std::vector<KeptFile>> files = kept_files(store.replays_dir(), kReplayExtension);
  if (!files) return files.error();
  Result<NeededLevels> levels = NeededLevels::survey(store, *files);
  if (!levels) return levels.error();
  RetentionReport report{.kept_bytes = levels->bytes()};
  for (const KeptFile& file : *files) report.kept_bytes += file.bytes;
  if (!lock.is_held()) return report;

  const Status removed =
      RetentionPass{database_of(store), policy, now, *levels, report}.remove_due_replays(*files);
  // Even after a failure, since it may be what makes room on the disk.
  const Result<int> removed_levels = levels->remove_unneeded(store, now);
  if (!removed) return removed.error();
  if (!removed_levels) return removed_levels.error();
  report.removed_levels = *removed_levels;
  return report;
}

}  // namespace tutti
