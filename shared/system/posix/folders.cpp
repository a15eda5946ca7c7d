#include "shared/system/folders.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tutti {

Status sync_path(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = descriptor >= 0 && ::fsync(descriptor) == 0;
  const std::error_code fault{errno, std::generic_category()};
  if (descriptor >= 0) ::close(descriptor);
  if (!synced) return path_error("write", path, fault);
  return Ok{};
}

Status give_content_to_owner(const std::filesystem::path& folder) {
  struct stat facts{};
  if (::geteuid() != 0 || ::stat(folder.c_str(), &facts) != 0 || facts.st_uid == 0) return Ok{};
  std::error_code fault;
  for (std::filesystem::recursive_directory_iterator at{folder, fault}; !fault && at != end(at);
       at.increment(fault)) {
    if (::lchown(at->path().c_str(), facts.st_uid, facts.st_gid) != 0) {
      return path_error("hand over", at->path(), {errno, std::generic_category()});
    }
  }
  if (fault) return path_error("read", folder, fault);
  return Ok{};
}

std::error_code fault_of_access(const std::filesystem::path& path, Access wanted) {
  const int mode = wanted == Access::read             ? R_OK
                   : wanted == Access::read_and_write ? R_OK | W_OK
                                                      : W_OK | X_OK;
  return {::access(path.c_str(), mode) == 0 ? 0 : errno, std::generic_category()};
}

}  // namespace tutti
