#include "shared/system/detail/descriptor.hpp"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

namespace tutti::os {

Descriptor::~Descriptor() {
  if (is_open()) ::close(number_);
}

bool write_all(const Descriptor& to, ByteView content) {
  while (!content.empty()) {
    const ssize_t written = ::write(to.number(), content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content = content.subspan(written);
  }
  return true;
}

void sync_folder_of(const std::filesystem::path& file) {
  const Descriptor folder{::open(folder_of(file).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  if (folder.is_open()) ::fsync(folder.number());
}

}  // namespace tutti::os
