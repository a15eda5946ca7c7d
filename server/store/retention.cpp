#include "server/store/retention.hpp"

#include <set>

#include "server/store/entries.hpp"
#include "server/store/folders.hpp"
#include "server/store/intake.hpp"
#include "shared/core/files.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/replay/replay_writer.hpp"

namespace tutti {
namespace {

// A running match writes every 5 s, and a draft is renamed as soon as it is written.
constexpr std::int64_t kAbandonedAfterSeconds = 3600;

struct KeptFile {
  UnixTime written_at = 0;
  std::filesystem::path path;
  std::int64_t bytes = 0;
};

// Replays and drafts, the oldest first.
Result<std::vector<KeptFile>> kept_files(const Store& store) {
  const Result<std::vector<std::filesystem::path>> paths = files_in(store.replays_dir());
  if (!paths) return paths.error();
  std::vector<KeptFile> files;
  for (const std::filesystem::path& path : *paths) {
    if (path.extension() != kReplayExtension && !is_draft(path)) continue;
    std::error_code no_time;
    std::error_code no_size;
    const auto written_at = std::filesystem::last_write_time(path, no_time);
    const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(path, no_size));
    if (no_time || no_size) continue;
    const auto since_1970 = std::chrono::file_clock::to_sys(written_at).time_since_epoch();
    files.push_back({std::chrono::floor<std::chrono::seconds>(since_1970).count(), path, bytes});
  }
  std::ranges::stable_sort(files, {}, &KeptFile::written_at);
  return files;
}

// What a ban or a withdrawal took off the boards is spared too, so that undoing it loses nothing.
constexpr std::string_view kIsSpared =
    "(NOT trusted OR f.match_id IN (SELECT match_id FROM publish_queue) OR EXISTS ("
    " SELECT 1 FROM run_facts r WHERE r.match_id = f.match_id AND ("
    "  r.id IN (SELECT run FROM entries) OR ruling IS 'strike' OR banned"
    "  OR (ruling IS NULL AND r.id IN (SELECT run FROM flags)))))";

// A finished replay that the database lacks may be a result that players were told is saved.
bool is_abandoned(const KeptFile& file, UnixTime now) {
  if (now - file.written_at < kAbandonedAfterSeconds) return false;
  if (is_draft(file.path)) return true;
  const Result<Bytes> bytes = read_file(file.path, kMaxReplayBytes);
  return bytes && is_cut_short(*bytes);
}

// The transaction keeps a moderator from needing the file between the look and the removal. The
// file goes first, since on a full disk nothing can be committed before that.
Result<bool> remove_unless_spared(Database& database, const KeptFile& file, UnixTime now) {
  return database.write([&]() -> Result<bool> {
    const std::string name = file.path.filename().string();
    const std::optional<bool> is_spared = database.value<bool>(
        "SELECT " + std::string{kIsSpared} + " FROM replay_facts f WHERE file = ?", name);
    if (is_spared ? *is_spared : !is_abandoned(file, now)) return false;
    std::error_code fault;
    std::filesystem::remove(file.path, fault);
    if (fault) return path_error("remove", file.path, fault);
    forget_replay_file(database, name);
    return true;
  });
}

}  // namespace

Result<RetentionReport> apply_retention(Store& store, const RetentionPolicy& policy, UnixTime now) {
  const FolderLock lock{store.replays_dir(), FolderLock::IfTaken::give_up};
  const Result<std::vector<KeptFile>> files = kept_files(store);
  if (!files) return files.error();
  RetentionReport report;
  for (const KeptFile& file : *files) report.kept_bytes += file.bytes;
  const auto is_due = [&](const KeptFile& file) {
    return (policy.max_age_seconds && now - file.written_at > *policy.max_age_seconds) ||
           (policy.max_bytes && report.kept_bytes > *policy.max_bytes);
  };
  if (!lock.is_held() || files->empty() || !is_due(files->front())) return report;

  // Most old files are spared pass after pass: one read finds those without holding up a writer.
  Database& database = store.database();
  const auto spared = database.read([&]() -> Result<std::set<std::string>> {
    const auto names = database.column<std::string>(
        "SELECT file FROM replay_facts f WHERE file NOT NULL AND " + std::string{kIsSpared});
    return std::set<std::string>{names.begin(), names.end()};
  });
  if (!spared) return spared.error();
  std::optional<Error> failure;
  for (const KeptFile& file : *files) {
    if (!is_due(file)) break;
    if (spared->contains(file.path.filename().string())) continue;
    const Result<bool> removed = remove_unless_spared(database, file, now);
    if (!removed) failure = removed.error();
    if (std::error_code ignored; std::filesystem::exists(file.path, ignored)) {
      if (!removed) break;
      continue;
    }
    ++report.removed;
    report.removed_bytes += file.bytes;
    report.kept_bytes -= file.bytes;
  }
  if (failure) return *failure;
  return report;
}

}  // namespace tutti
