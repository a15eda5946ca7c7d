#include "shared/system/reserve_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace tutti {

ReserveFile::ReserveFile(const std::filesystem::path& file, IfMissing if_missing)
    : descriptor_(::open(
          file.c_str(),
          O_WRONLY | O_CLOEXEC | O_NOFOLLOW | (if_missing == IfMissing::create ? O_CREAT : 0),
          0600)) {
  if (descriptor_ >= 0) ::flock(descriptor_, LOCK_EX);
}

ReserveFile::~ReserveFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

bool ReserveFile::release() const { return descriptor_ >= 0 && ::ftruncate(descriptor_, 0) == 0; }

void ReserveFile::grow_to(std::uintmax_t size) const {
  if (descriptor_ >= 0) ::posix_fallocate(descriptor_, 0, static_cast<off_t>(size));
}

}  // namespace tutti
