#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "shared/core/result.hpp"

// What a server keeps: replays and levels as files, and boards and decisions in SQLite.
//
// Open a Store, and pass it to the functions of the other headers here. The files are the truth, so
// the database can be rebuilt from them. All SQL lies in the subfolders.
namespace tutti {

class Database;

using UnixTime = std::int64_t;  // Seconds since 1970.

[[nodiscard]] UnixTime unix_now();

inline constexpr std::string_view kDatabaseFile = "tutti.db";
// Neither follows from the replays, so each lies apart from what a rebuild replaces. No backup
// holds the chat, which would outlast its time there.
inline constexpr std::string_view kModerationFile = "moderation.db";
inline constexpr std::string_view kChatFile = "chat.db";
inline constexpr std::string_view kIdentityKeyFile = "server.key";

// One connection to a data folder, which every other header here works on.
//
// A Store serves one thread at a time: each thread, like each process, opens its own. Readers never
// wait; a writer waits up to 10 s for another. Every call blocks on the disk, so none belongs on a
// tick thread or the main loop. An Error of kind `unreadable` means that the disk or the database
// failed, and that the call changed no record.
class Store {
 public:
  enum class IfMissing : std::uint8_t { create, refuse };

  // Brings an older schema up to date. A newer one is `unsupported`.
  static Result<Store> open(const std::filesystem::path& data_dir,
                            IfMissing if_missing = IfMissing::create);
  // A blank database that never reaches the disk, beside the folder's real files.
  static Result<Store> open_in_memory(const std::filesystem::path& data_dir);
  Store(Store&&) noexcept;
  Store& operator=(Store&&) noexcept;
  ~Store();

  [[nodiscard]] const std::filesystem::path& data_dir() const { return data_dir_; }
  [[nodiscard]] std::filesystem::path replays_dir() const { return data_dir_ / "replays"; }

  // Whether the database was deleted or replaced since, so that this no longer reaches it.
  [[nodiscard]] bool is_stale() const;

  // SQLite's own check of every page, index and reference.
  Status check_integrity();

 private:
  friend Database& database_of(Store& store);  // It is declared where only this module sees it.

  friend Result<Database*> side_database(Store& store, std::string_view file);

  Store(std::filesystem::path data_dir, Database database);
  static Result<Store> open_or_create(const std::filesystem::path& data_dir);

  std::filesystem::path data_dir_;
  std::unique_ptr<Database> database_;
  std::map<std::string_view, std::unique_ptr<Database>> side_databases_;
};

}  // namespace tutti
