#include "shared/system/folder_lock.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace tutti {

FolderLock::FolderLock(const std::filesystem::path& folder, IfTaken if_taken)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  const int operation = if_taken == IfTaken::wait ? LOCK_EX : LOCK_EX | LOCK_NB;
  do {
    fault_ = {::flock(descriptor_, operation) == 0 ? 0 : errno, std::generic_category()};
  } while (fault_ == std::errc::interrupted);
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

}  // namespace tutti
