#include <array>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/hosting/data_folder.hpp"
#include "server/store/decision_file.hpp"
#include "server/store/disk_reserve.hpp"
#include "server/store/folders.hpp"

namespace tutti {
namespace {

Error unusable_folder(const std::filesystem::path& data_dir, std::string_view why) {
  return {fmt::format("cannot use the data folder {}: {}", data_dir.string(), why),
          ErrorKind::unreadable};
}

Status check_access(const std::filesystem::path& path, int wanted) {
  if (::access(path.c_str(), wanted) == 0) return Ok{};
  const int cause = errno;
  return Error{fmt::format("cannot {} {}: {}; {}", (wanted & W_OK) != 0 ? "write to" : "read",
                           path.string(), std::generic_category().message(cause),
                           cause == EROFS ? "mount it writable" : "give it to the server's user")};
}

Status find_fault_of_folder(const std::filesystem::path& data_dir) {
  std::error_code ignored;
  for (const std::string_view name : {"", "replays", "levels"}) {
    const std::filesystem::path nearest =
        nearest_existing(name.empty() ? data_dir : data_dir / name);
    if (!std::filesystem::is_directory(nearest, ignored)) {
      return Error{nearest.string() + " is not a folder"};
    }
    if (Status open = check_access(nearest, W_OK | X_OK); !open) return open;
  }
  const std::string database{kDatabaseFile};
  const std::array<std::pair<std::string, int>, 4> files{{{database, R_OK | W_OK},
                                                          {database + "-wal", R_OK | W_OK},
                                                          {database + "-shm", R_OK | W_OK},
                                                          {std::string{kDecisionFile}, R_OK}}};
  for (const auto& [name, wanted] : files) {
    if (!std::filesystem::exists(data_dir / name, ignored)) continue;
    if (Status open = check_access(data_dir / name, wanted); !open) return open;
  }
  return check_room_for_decisions(data_dir);
}

}  // namespace

Status check_data_folder(const std::filesystem::path& data_dir) {
  const Status sound = find_fault_of_folder(data_dir);
  return sound ? sound : unusable_folder(data_dir, sound.error().message);
}

Result<DataFolderLock> DataFolderLock::take(const std::filesystem::path& data_dir) {
  std::error_code fault;
  std::filesystem::create_directories(data_dir, fault);
  if (fault) return unusable_folder(data_dir, fault.message());
  // The folder itself is locked, which needs no room on the disk and leaves nothing stale.
  DataFolderLock lock{::open(data_dir.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  if (lock.folder_ < 0) return unusable_folder(data_dir, std::generic_category().message(errno));
  // Any other failure is a file system without locks, which is no reason not to serve.
  if (::flock(lock.folder_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return Error{fmt::format("another server is using {}; give each its own with --data",
                             data_dir.string())};
  }
  return lock;
}

DataFolderLock::~DataFolderLock() {
  if (folder_ >= 0) ::close(folder_);
}

}  // namespace tutti
