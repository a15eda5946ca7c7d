#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/hosting/data_folder.hpp"
#include "server/store/schema.hpp"
#include "server/store/store.hpp"

namespace tutti {
namespace {

Error unusable_folder(const std::filesystem::path& data_dir, std::string_view why) {
  return {fmt::format("cannot use the data folder {}: {}", data_dir.string(), why),
          ErrorKind::unreadable};
}

}  // namespace

Status check_data_folder(const std::filesystem::path& data_dir) {
  std::error_code ignored;
  std::filesystem::path nearest = std::filesystem::absolute(data_dir, ignored);
  while (nearest.has_relative_path() && !std::filesystem::exists(nearest, ignored)) {
    nearest = nearest.parent_path();
  }
  if (!std::filesystem::is_directory(nearest, ignored)) {
    return unusable_folder(data_dir, nearest.string() + " is not a folder");
  }
  if (::access(nearest.c_str(), W_OK | X_OK) != 0) {
    const std::string why = std::generic_category().message(errno);
    return unusable_folder(data_dir, fmt::format("cannot write to {}: {}", nearest.string(), why));
  }
  return refuse_newer_database(data_dir / kDatabaseFile);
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
