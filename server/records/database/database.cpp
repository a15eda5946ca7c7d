#include "server/records/database/database.hpp"

#include <thread>

#include <fmt/format.h>
#include <sqlite3.h>

#include "shared/core/text.hpp"
#include "shared/system/whole_paths.hpp"

namespace tutti {
namespace {

constexpr std::chrono::milliseconds kBusyTimeout{10'000};

DatabaseFailure failure_of(sqlite3* connection) {
  const int code = sqlite3_errcode(connection);
  const int cause = sqlite3_system_errno(connection);
  std::string message = sqlite3_errmsg(connection);
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) return DatabaseFailure::damage(message);
  if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0) {
    message += fmt::format(" ({})", std::generic_category().message(cause));
  }
  return DatabaseFailure{message};
}

}  // namespace

DatabaseFailure DatabaseFailure::damage(std::string_view finding) {
  return DatabaseFailure{fmt::format(
      "{}; stop the server, move it away with its -wal and -shm, and run `tuttictl rebuild`",
      printable(finding))};
}

Statement::Statement(sqlite3* connection, Spares& spares, std::string_view sql)
    : connection_(connection), spares_(&spares), entry_(spares.extract(std::string{sql})) {
  if (entry_) return;
  sqlite3_stmt* fresh = nullptr;
  check(sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()), &fresh, nullptr));
  entry_ = spares.extract(spares.emplace(sql, fresh));
}

Statement::~Statement() {
  if (!entry_) return;
  sqlite3_reset(prepared());
  spares_->insert(std::move(entry_));
}

void Statement::Finalize::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

void Statement::check(int status) const {
  if (status != SQLITE_OK) throw failure_of(connection_);
}

void Statement::bind(std::string_view text) {
  // A null pointer would bind NULL.
  check(sqlite3_bind_text64(prepared(), ++parameter_, text.empty() ? "" : text.data(), text.size(),
                            SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(const Bytes& bytes) {
  check(
      sqlite3_bind_blob64(prepared(), ++parameter_, bytes.data(), bytes.size(), SQLITE_TRANSIENT));
}

void Statement::bind_integer(std::int64_t value) {
  check(sqlite3_bind_int64(prepared(), ++parameter_, value));
}

void Statement::bind_real(double value) {
  check(sqlite3_bind_double(prepared(), ++parameter_, value));
}

void Statement::bind_null() { check(sqlite3_bind_null(prepared(), ++parameter_)); }

bool Statement::step() {
  assert(parameter_ == sqlite3_bind_parameter_count(prepared()));
  column_ = 0;
  const int status = sqlite3_step(prepared());
  if (status != SQLITE_ROW && status != SQLITE_DONE) throw failure_of(connection_);
  return status == SQLITE_ROW;
}

std::int64_t Statement::take_integer() { return sqlite3_column_int64(prepared(), column_++); }

double Statement::take_real() { return sqlite3_column_double(prepared(), column_++); }

ByteView Statement::take_bytes() {
  const void* data = sqlite3_column_blob(prepared(), column_);
  const auto size = static_cast<std::size_t>(sqlite3_column_bytes(prepared(), column_++));
  return {static_cast<const std::uint8_t*>(data), size};
}

bool Statement::skip_null() {
  if (sqlite3_column_type(prepared(), column_) != SQLITE_NULL) return false;
  ++column_;
  return true;
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }

void Database::RollBack::operator()(sqlite3* connection) const {
  // After a commit, and after some failures, no transaction is left.
  if (sqlite3_get_autocommit(connection) == 0) {
    sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

Status Database::outside_transaction(std::string_view sql, const auto&... values) {
  try {
    run(sql, values...);
    return Ok{};
  } catch (const DatabaseFailure& failure) {
    return error_of(failure);
  }
}

Result<Database> Database::open(const std::filesystem::path& file) {
  // An absolute path is never taken for a URI.
  return connect(absolute_path(file).string(), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                 printable(file.string()));
}

Result<Database> Database::open_read_only(const std::filesystem::path& file) {
  std::string uri = "file://";
  if (absolute_path(file).has_root_name()) uri += '/';  // It goes before a drive's letter.
  for (const char letter : absolute_path(file).string()) {
    uri += letter == std::filesystem::path::preferred_separator
               ? "/"
               : fmt::format("%{:02x}", static_cast<unsigned char>(letter));
  }
  // Even a reader would make the log and its index. Without them, nobody has the database open.
  std::error_code ignored;
  const std::string real = real_path(file).string();
  if (!std::filesystem::exists(real + "-wal", ignored) ||
      !std::filesystem::exists(real + "-shm", ignored)) {
    uri += "?immutable=1";
  }
  return connect(uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, printable(file.string()));
}

Result<Database> Database::open_in_memory() {
  return connect(":memory:", SQLITE_OPEN_READWRITE, "a database in memory");
}

Result<Database> Database::connect(const std::string& location, int flags, std::string name) {
  sqlite3* connection = nullptr;
  const int status =
      sqlite3_open_v2(location.c_str(), &connection, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  Database database{connection, std::move(name)};
  if (status != SQLITE_OK) return database.error_of(failure_of(connection));
  sqlite3_busy_timeout(connection, static_cast<int>(kBusyTimeout.count()));
  for (const std::string_view pragma :
       {"PRAGMA synchronous = FULL", "PRAGMA foreign_keys = ON",
        "PRAGMA journal_size_limit = 4194304", "PRAGMA temp_store = MEMORY"}) {
    if (const Status set = database.outside_transaction(pragma); !set) return set.error();
  }
  return database;
}

Status Database::empty_log() { return outside_transaction("PRAGMA wal_checkpoint(TRUNCATE)"); }

void Database::run_script(const std::string& sql) {
  if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw failure_of(connection_.get());
  }
}

void Database::define_function(const char* name, Bytes (*function)(ByteView)) {
  const auto call = [](sqlite3_context* context, int /*count*/, sqlite3_value** values) {
    const auto* data = static_cast<const std::uint8_t*>(sqlite3_value_blob(*values));
    const auto size = static_cast<std::size_t>(sqlite3_value_bytes(*values));
    const Bytes result =
        reinterpret_cast<decltype(function)>(sqlite3_user_data(context))({data, size});
    if (!result.empty())
      sqlite3_result_blob64(context, result.data(), result.size(), SQLITE_TRANSIENT);
  };
  if (sqlite3_create_function(connection_.get(), name, 1, SQLITE_UTF8,
                              reinterpret_cast<void*>(function), call, nullptr,
                              nullptr) != SQLITE_OK) {
    throw failure_of(connection_.get());
  }
}

Status Database::use_write_ahead_log() {
  // When two connections switch a new file at once, SQLite refuses one without waiting.
  const auto deadline = std::chrono::steady_clock::now() + kBusyTimeout;
  while (true) {
    Status switched = outside_transaction("PRAGMA journal_mode = WAL");
    const bool is_busy = sqlite3_errcode(connection_.get()) == SQLITE_BUSY;
    if (switched || !is_busy || std::chrono::steady_clock::now() > deadline) return switched;
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
}

Status Database::copy_to(const std::filesystem::path& file) {
  return outside_transaction("VACUUM INTO ?", absolute_path(file).string());
}

bool Database::has_moved() const {
  int moved = 0;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

Error Database::error_of(const DatabaseFailure& failure) const {
  return {fmt::format("cannot use {}: {}", name_, failure.what()), ErrorKind::unreadable};
}

}  // namespace tutti
