#include "server/records/chat_log.hpp"

#include "server/records/database/side_databases.hpp"

namespace tutti {

Status keep_lines(Store& store, std::span<const SaidLine> lines, std::string_view server) {
  return write_side(store, kChatFile, [&](Database& database) -> Status {
    const auto before = *database.value<std::int64_t>("SELECT ifnull(max(number), 0) FROM lines");
    for (const SaidLine& line : lines) {
      database.run(
          "INSERT INTO lines SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7 WHERE ?1 = '' OR NOT EXISTS ("
          "SELECT 1 FROM lines WHERE server = ?1 AND speaker = ?4 AND text = ?5 AND at = ?6 AND "
          "number <= ?8)",
          server, line.room, line.speaker.name, line.speaker.key, line.text, line.at,
          line.kept_until, before);
    }
    database.run("DELETE FROM lines WHERE number <= ?", before + std::ssize(lines) - kMaxKeptLines);
    return Ok{};
  });
}

Status forget_old_lines(Store& store, UnixTime now, UnixTime max_age_seconds) {
  const Result<bool> removed_any =
      write_side(store, kChatFile, [&](Database& database) -> Result<bool> {
        database.run("PRAGMA secure_delete = ON");
        database.run("DELETE FROM lines WHERE kept_until <= ? OR at <= ?", now,
                     now - max_age_seconds);
        return *database.value<bool>("SELECT changes() > 0");
      });
  if (!removed_any) return removed_any.error();
  return *removed_any ? (*side_database(store, kChatFile))->empty_log() : Ok{};
}

Result<std::optional<PublicKey>> find_speaker(Store& store, const Fingerprint& fingerprint) {
  const auto find_in = [&](std::string_view file,
                           std::string_view sql) -> Result<std::optional<PublicKey>> {
    if (std::error_code ignored; !std::filesystem::exists(store.data_dir() / file, ignored))
      return std::optional<PublicKey>{};
    return read_side(store, file, [&](Database& database) -> Result<std::optional<PublicKey>> {
      return database.value<PublicKey>(sql, fingerprint);
    });
  };
  auto found = find_in(kModerationFile,
                       "SELECT accused FROM reports WHERE accused BETWEEN ?1 AND ?1 || 'g'");
  if (!found || *found) return found;
  return find_in(kChatFile, "SELECT speaker FROM lines WHERE speaker BETWEEN ?1 AND ?1 || 'g'");
}

Result<std::vector<SaidLine>> kept_lines(Store& store, const ChatFilter& filter,
                                         const PageRange& range) {
  std::string sql =
      "SELECT room, name, speaker, text, at, kept_until FROM lines WHERE at BETWEEN ?4 AND ?5 AND "
      "kept_until > ?6";
  if (filter.speaker) sql += " AND speaker = ?1";
  if (filter.room) sql += " AND room = ?2";
  if (filter.server) sql += " AND server = ?3";
  sql += " ORDER BY at DESC, number DESC LIMIT ?7 OFFSET ?8";
  return read_side(store, kChatFile, [&](Database& database) -> Result<std::vector<SaidLine>> {
    std::vector<SaidLine> lines;
    Statement row =
        database.query(sql, filter.speaker, filter.room, filter.server, filter.from, filter.to,
                       unix_now(), range.bounded_limit(), range.bounded_offset());
    while (row.step()) {
      lines.push_back({row.take<std::string>(),
                       {row.take<std::string>(), row.take<PublicKey>()},
                       row.take<std::string>(),
                       row.take<UnixTime>(),
                       row.take<UnixTime>()});
    }
    std::ranges::reverse(lines);
    return lines;
  });
}

}  // namespace tutti
