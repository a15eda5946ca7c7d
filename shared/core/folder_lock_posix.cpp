#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "shared/core/folder_lock.hpp"

namespace tutti {

FolderLock::FolderLock(const std::filesystem::path& folder, IfTaken if_taken)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0) return;
  const int operation = if_taken == IfTaken::wait ? LOCK_EX : LOCK_EX | LOCK_NB;
  do {
    is_held_ = ::flock(descriptor_, operation) == 0;
  } while (!is_held_ && errno == EINTR);
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

}  // namespace tutti
