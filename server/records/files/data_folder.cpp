#include "server/records/data_folder.hpp"

#include <array>

#include <fmt/format.h>

#include "server/records/decision_file.hpp"
#include "server/records/disk_reserve.hpp"
#include "shared/system/folders.hpp"

namespace tutti {
namespace {

Error unusable_folder(const std::filesystem::path& data_dir, std::string_view why) {
  return {fmt::format("cannot use the data folder {}: {}", data_dir.string(), why),
          ErrorKind::unreadable};
}

Status check_access(const std::filesystem::path& path, Access wanted) {
  const std::error_code fault = fault_of_access(path, wanted);
  if (!fault) return Ok{};
  return Error{fmt::format("cannot {} {}: {}; {}", wanted == Access::read ? "read" : "write to",
                           path.string(), fault.message(),
                           fault == std::errc::read_only_file_system
                               ? "mount it writable"
                               : "give it to the server's user")};
}

Status find_fault_of_folder(const std::filesystem::path& data_dir) {
  std::error_code ignored;
  for (const std::string_view name : {"", "replays", "levels"}) {
    const std::filesystem::path nearest =
        nearest_existing(name.empty() ? data_dir : data_dir / name);
    if (!std::filesystem::is_directory(nearest, ignored)) {
      return Error{nearest.string() + " is not a folder"};
    }
    if (Status open = check_access(nearest, Access::make_files_in); !open) return open;
  }
  const std::string database{kDatabaseFile};
  const std::array<std::pair<std::string, Access>, 4> files{
      {{database, Access::read_and_write},
       {database + "-wal", Access::read_and_write},
       {database + "-shm", Access::read_and_write},
       {std::string{kDecisionFile}, Access::read}}};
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

Result<FolderLock> lock_data_folder(const std::filesystem::path& data_dir) {
  std::error_code fault;
  std::filesystem::create_directories(data_dir, fault);
  if (fault) return unusable_folder(data_dir, fault.message());
  // The folder itself is locked, which needs no room on the disk and leaves nothing stale.
  FolderLock lock{data_dir, FolderLock::IfTaken::give_up};
  // A file system without locks is no reason not to serve.
  if (lock.is_taken()) {
    return Error{fmt::format("another server is using {}; give each its own with --data",
                             data_dir.string())};
  }
  return lock;
}

}  // namespace tutti
