#include "server/records/files/level_retention.hpp"

#include "server/records/database/database.hpp"
#include "server/records/level_archive.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"

namespace tutti {
namespace {

std::optional<LevelId> level_named_by(const KeptFile& file) {
  return LevelId::parse(file.path.stem().string());
}

// A match that starts just now touches its level. So the file is first moved aside, after which
// that match would archive the level anew, and only then is its time looked at.
Result<bool> remove_unless_touched(const std::filesystem::path& file, UnixTime now) {
  const std::filesystem::path aside = file.parent_path() / ".draft-removed";
  std::error_code fault;
  std::filesystem::rename(file, aside, fault);
  if (fault) return path_error("remove", file, fault);
  const std::optional<KeptFile> moved = kept_file(aside);
  const bool is_unused = moved && !moved->is_fresh(now);
  if (is_unused) {
    std::filesystem::remove(aside, fault);
  } else {
    std::filesystem::rename(aside, file, fault);
  }
  if (fault) return path_error(is_unused ? "remove" : "put back", file, fault);
  return is_unused;
}

// An upload is kept and listed in one transaction, so this one sees it whole or not at all.
Result<bool> remove_unless_listed(Database& database, const KeptFile& file, UnixTime now) {
  return database.write([&]() -> Result<bool> {
    if (database.value<int>("SELECT 1 FROM matches JOIN replays ON match_id = id "
                            "WHERE level = ? AND (file NOT NULL OR is_missing)",
                            level_named_by(file))) {
      return false;
    }
    return remove_unless_touched(file.path, now);
  });
}

}  // namespace

Result<NeededLevels> NeededLevels::survey(Store& store, const std::vector<KeptFile>& replays) {
  const std::filesystem::path any_level = archived_level_path(store.data_dir(), {});
  Result<std::vector<KeptFile>> levels =
      kept_files(any_level.parent_path(), any_level.extension().string());
  if (!levels) return levels.error();
  NeededLevels needed;
  needed.levels_ = *std::move(levels);
  if (const Status read = needed.add_recorded(database_of(store)); !read) return read.error();
  for (const KeptFile& replay : replays) {
    const bool is_recorded = needed.level_of_replay_.contains(replay.path.filename().string());
    if (!is_recorded && !is_draft(replay.path)) needed.add_unrecorded(replay);
  }
  for (const KeptFile& file : needed.levels_) {
    if (const std::optional<LevelId> id = level_named_by(file))
      needed.needs_[*id].bytes = file.bytes;
  }
  return needed;
}

Status NeededLevels::add_recorded(Database& database) {
  return database.read([&]() -> Status {
    Statement row = database.query(
        "SELECT level, file FROM replays JOIN matches ON id = match_id "
        "WHERE file NOT NULL OR is_missing");
    while (row.step()) {
      const auto level = row.take<LevelId>();
      ++needs_[level].replays;
      if (const auto name = row.take_optional<std::string>()) level_of_replay_[*name] = level;
    }
    return Ok{};
  });
}

void NeededLevels::add_unrecorded(const KeptFile& replay) {
  const Result<Bytes> bytes = read_file(replay.path, kMaxReplayBytes);
  const Result<MatchHeader> header = bytes ? read_replay_header(*bytes) : bytes.error();
  if (header) {
    ++needs_[header->level].replays;
    level_of_replay_[replay.path.filename().string()] = header->level;
  } else if (header.error().kind != ErrorKind::refused) {
    has_unknown_need_ = true;
  }
}

std::int64_t NeededLevels::bytes() const {
  std::int64_t total = 0;
  for (const auto& [level, need] : needs_) total += need.replays > 0 ? need.bytes : 0;
  return total;
}

std::int64_t NeededLevels::release(const KeptFile& replay) {
  const auto level = level_of_replay_.find(replay.path.filename().string());
  if (level == level_of_replay_.end()) return 0;
  Need& need = needs_.at(level->second);
  return --need.replays == 0 ? need.bytes : 0;
}

Result<int> NeededLevels::remove_unneeded(Store& store, UnixTime now) const {
  int count = 0;
  if (has_unknown_need_) return count;
  for (const KeptFile& file : levels_) {
    if (file.is_fresh(now)) continue;
    if (std::error_code ignored; is_draft(file.path)) std::filesystem::remove(file.path, ignored);
    const std::optional<LevelId> id = level_named_by(file);
    if (!id || needs_.at(*id).replays > 0) continue;
    const Result<bool> removed = remove_unless_listed(database_of(store), file, now);
    if (!removed) return removed.error();
    count += *removed ? 1 : 0;
  }
  return count;
}

}  // namespace tutti
