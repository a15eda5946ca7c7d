#include "server/records/audit_preview.hpp"

#include "server/records/database/schema.hpp"
#include "server/records/decision_file.hpp"

namespace tutti {
namespace {

void copy_decision_rows(Database& from, Database& to) {
  const std::string finding = *from.value<std::string>("PRAGMA integrity_check(decisions)");
  if (finding != "ok") throw DatabaseFailure::damage(finding);
  Statement row = from.query(
      "SELECT number, topic, action, subject, who, reason, at, until, undoes FROM decisions "
      "ORDER BY number");
  while (row.step()) {
    Statement copy = to.query(
        "INSERT INTO decisions (number, topic, action, subject, who, reason, at, until, undoes) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
    // The table turns each text back into its column's type.
    for (int column = 0; column < 9; ++column) copy.bind(row.take_optional<std::string>());
    try {
      copy.step();
    } catch (const DatabaseFailure& failure) {
      throw DatabaseFailure::damage(failure.what());
    }
  }
}

Status take_decisions_of_database(AuditPreview& preview) {
  const std::filesystem::path file = preview.store.data_dir() / kDatabaseFile;
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return Ok{};
  Result<Database> stored = Database::open_read_only(file);
  if (!stored) return stored.error();
  Database& copy = database_of(preview.store);
  return copy.write([&] {
    return stored->read([&]() -> Status {
      const Result<int> version = known_schema_version(*stored);
      if (!version) return version.error();
      preview.has_database = *version > 0;
      if (preview.has_database) copy_decision_rows(*stored, copy);
      return Ok{};
    });
  });
}

}  // namespace

Result<AuditPreview> preview_audit_log(const std::filesystem::path& data_dir) {
  Result<Store> blank = Store::open_in_memory(data_dir);
  if (!blank) return blank.error();
  AuditPreview preview{*std::move(blank)};
  preview.whole = take_decisions_of_database(preview);
  const Status recovered = recover_decisions(preview.store);
  if (preview.whole && !recovered) {
    preview.whole =
        Error{recovered.error().message + "; mend or remove that line", recovered.error().kind};
  }
  return preview;
}

}  // namespace tutti
