#include "server/records/database/side_databases.hpp"

#include "server/records/database/schema.hpp"
#include "shared/system/folders.hpp"

namespace tutti {
namespace {

constexpr std::array<std::string_view, 1> kModerationSteps{R"sql(
CREATE TABLE moderators (
  name TEXT PRIMARY KEY, role INTEGER NOT NULL, added_at INTEGER NOT NULL
) STRICT;
CREATE TABLE secrets (
  digest TEXT PRIMARY KEY,  -- SHA-256. A secret has 256 random bits, so it needs no slower hash.
  moderator TEXT NOT NULL REFERENCES moderators ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('token', 'link', 'session')),
  until INTEGER
) STRICT;
CREATE TABLE reports (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  origin TEXT UNIQUE,  -- Tells one that a member sends twice. NULL for this server's own.
  server TEXT NOT NULL, server_name TEXT NOT NULL, room TEXT NOT NULL,
  reporter_name TEXT NOT NULL, reporter TEXT NOT NULL, accused_name TEXT NOT NULL, accused TEXT NOT NULL,
  cause INTEGER NOT NULL, comment TEXT NOT NULL, match_id TEXT, tick INTEGER NOT NULL, at INTEGER NOT NULL,
  is_open INTEGER NOT NULL DEFAULT 1, times_passed_on INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX open_reports ON reports (number) WHERE is_open;
CREATE INDEX reports_by_accused ON reports (accused);
)sql"};

constexpr std::array<std::string_view, 1> kChatSteps{R"sql(
CREATE TABLE lines (
  number INTEGER PRIMARY KEY,
  server TEXT NOT NULL,  -- Empty for this one.
  room TEXT NOT NULL, name TEXT NOT NULL, speaker TEXT NOT NULL, text TEXT NOT NULL,
  at INTEGER NOT NULL, kept_until INTEGER NOT NULL
) STRICT;
CREATE INDEX lines_by_room ON lines (room, at);
CREATE INDEX lines_by_speaker ON lines (speaker, at);
CREATE INDEX lines_by_end ON lines (kept_until);
)sql"};

// SQLite gives its journal the mode of the file, so this comes before anything is written.
Status keep_for_owner(const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  std::error_code fault;
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write, fault);
  if (fault) return path_error("write", file, fault);
  return give_content_to_owner(file.parent_path());
}

}  // namespace

Result<Database*> side_database(Store& store, std::string_view file) {
  std::unique_ptr<Database>& kept = store.side_databases_[file];
  if (kept && !kept->has_moved()) return kept.get();

  const std::filesystem::path path = store.data_dir() / file;
  std::error_code ignored;
  const bool is_new = !std::filesystem::exists(path, ignored);
  Result<Database> database = Database::open(path);
  if (!database) return database.error();
  Status ready = is_new ? keep_for_owner(path) : Ok{};
  if (ready) ready = migrate(*database, file == kChatFile ? kChatSteps : kModerationSteps);
  if (!ready) return Error{ready.error().message, ErrorKind::unreadable};
  kept = std::make_unique<Database>(*std::move(database));
  return kept.get();
}

}  // namespace tutti
