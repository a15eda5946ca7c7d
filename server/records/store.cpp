#include "server/records/store.hpp"

#include <fmt/format.h>

#include "server/records/database/schema.hpp"
#include "server/records/decision_file.hpp"
#include "server/records/disk_reserve.hpp"
#include "shared/core/text.hpp"
#include "shared/system/folders.hpp"

namespace tutti {

UnixTime unix_now() {
  return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

Store::Store(std::filesystem::path data_dir, Database database)
    : data_dir_(std::move(data_dir)), database_(std::make_unique<Database>(std::move(database))) {}
Store::Store(Store&&) noexcept = default;
Store& Store::operator=(Store&&) noexcept = default;
Store::~Store() = default;

Result<Store> Store::open(const std::filesystem::path& data_dir, IfMissing if_missing) {
  const std::filesystem::path file = data_dir / kDatabaseFile;
  if (std::error_code fault;
      if_missing == IfMissing::refuse && !std::filesystem::exists(file, fault)) {
    if (fault) return path_error("read", file, fault);
    return Error{fmt::format("{} is not a server's data folder: it has no {}",
                             printable(data_dir.string()), kDatabaseFile),
                 ErrorKind::unreadable};
  }
  return with_reserve(data_dir, [&] { return open_or_create(data_dir); });
}

Result<Store> Store::open_or_create(const std::filesystem::path& data_dir) {
  for (const std::string_view folder : {"replays", "levels"}) {
    if (const Status made = make_folders(data_dir / folder); !made) return made.error();
  }
  Result<Database> database = Database::open(data_dir / kDatabaseFile);
  if (!database) return database.error();
  if (const Status ready = migrate(*database, schema_steps()); !ready) return ready.error();
  Store store{data_dir, *std::move(database)};
  if (const Status recovered = recover_decisions(store); !recovered) return recovered.error();
  return store;
}

Result<Store> Store::open_in_memory(const std::filesystem::path& data_dir) {
  Result<Database> database = Database::open_in_memory();
  if (!database) return database.error();
  if (const Status ready = migrate(*database, schema_steps()); !ready) return ready.error();
  return Store{data_dir, *std::move(database)};
}

bool Store::is_stale() const { return database_->has_moved(); }

Status Store::check_integrity() {
  return database_->read([this]() -> Status {
    const std::string finding = *database_->value<std::string>("PRAGMA integrity_check");
    if (finding != "ok") throw DatabaseFailure::damage(finding);
    if (const auto table = database_->value<std::string>("PRAGMA foreign_key_check")) {
      throw DatabaseFailure::damage("a row of " + *table + " refers to nothing");
    }
    return Ok{};
  });
}

Database& database_of(Store& store) { return *store.database_; }

}  // namespace tutti
