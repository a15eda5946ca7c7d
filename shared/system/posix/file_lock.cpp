#include "shared/system/file_lock.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/system/new_files.hpp"

namespace tutti {
namespace {

bool wait_for_lock(int descriptor) {
  while (::flock(descriptor, LOCK_EX) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

bool was_replaced(int descriptor, const std::filesystem::path& file) {
  struct stat held{};
  struct stat named{};
  return ::fstat(descriptor, &held) == 0 && ::stat(file.c_str(), &named) == 0 &&
         (held.st_ino != named.st_ino || held.st_dev != named.st_dev);
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& file) : found_no_file_(is_missing(file)) {
  while (!found_no_file_) {
    descriptor_ = ::open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    // Whoever held the lock before us has usually put a new file in the place of the locked one.
    if (descriptor_ < 0 || !wait_for_lock(descriptor_) || !was_replaced(descriptor_, file)) return;
    ::close(descriptor_);
  }
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

}  // namespace tutti
