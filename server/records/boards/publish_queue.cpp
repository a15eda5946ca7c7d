#include "server/records/publish_queue.hpp"

#include "server/records/database/database.hpp"
#include "server/records/level_archive.hpp"
#include "server/records/queries.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

constexpr int kLongestRetrySeconds = 300;

// A purge concerns only this server's boards, so the match is still sent.
Result<Bytes> bundle_of(Store& store, const MatchId& match, const LevelId& level) {
  const Result<std::optional<std::filesystem::path>> file =
      replay_file(store, match, Audience::moderators);
  if (!file) return file.error();
  if (!*file) return Error{"the replay of match " + match.hex() + " is gone"};
  const Result<Bytes> replay = read_file(**file, kMaxReplayBytes);
  if (!replay) return replay.error();
  const Result<Bytes> packed =
      read_file(archived_level_path(store.data_dir(), level), kMaxLevelWithMediaBytes);
  if (!packed) return packed.error();
  return bundle_replay(*replay, *packed);
}

}  // namespace

Result<std::optional<Publication>> next_publication(Store& store, UnixTime now) {
  LevelId level;
  auto next = database_of(store).read([&]() -> Result<std::optional<Publication>> {
    // A wait longer than any that is given means that the clock was set back.
    Statement row = database_of(store).query(
        "SELECT level, match_id, failed_attempts FROM publish_queue q CROSS JOIN matches "
        "ON id = match_id WHERE due_at <= ?1 OR due_at - ?2 > ?1 ORDER BY q.rowid LIMIT 1",
        now, kLongestRetrySeconds);
    if (!row.step()) return std::optional<Publication>{};
    level = row.take<LevelId>();
    return std::optional{Publication{row.take<MatchId>(), {}, row.take<int>()}};
  });
  if (!next || !*next) return next;
  Publication& publication = **next;
  Result<Bytes> bundle = bundle_of(store, publication.match, level);
  if (!bundle) {
    const Status postponed = postpone_publication(store, publication.match, now);
    return postponed ? bundle.error() : postponed.error();
  }
  publication.bundle = *std::move(bundle);
  return next;
}

Status finish_publication(Store& store, const MatchId& match) {
  return database_of(store).write([&]() -> Status {
    database_of(store).run("DELETE FROM publish_queue WHERE match_id = ?", match);
    return Ok{};
  });
}

Status postpone_publication(Store& store, const MatchId& match, UnixTime now) {
  return database_of(store).write([&]() -> Status {
    database_of(store).run(
        "UPDATE publish_queue SET due_at = ? + min(2 << min(failed_attempts, 16), ?), "
        "failed_attempts = failed_attempts + 1 WHERE match_id = ?",
        now, kLongestRetrySeconds, match);
    return Ok{};
  });
}

Status hasten_publications(Store& store) {
  return database_of(store).write([&]() -> Status {
    database_of(store).run("UPDATE publish_queue SET due_at = 0 WHERE due_at != 0");
    return Ok{};
  });
}

Result<std::optional<int>> failed_attempts_to_publish(Store& store, const MatchId& match) {
  return database_of(store).read([&]() -> Result<std::optional<int>> {
    return database_of(store).value<int>(
        "SELECT failed_attempts FROM publish_queue WHERE match_id = ?", match);
  });
}

Result<int> publish_queue_size(Store& store) {
  return database_of(store).read([&]() -> Result<int> {
    return *database_of(store).value<int>("SELECT count(*) FROM publish_queue");
  });
}

}  // namespace tutti
