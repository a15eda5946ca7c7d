#include "shared/system/posix/descriptor.hpp"

#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti::posix {

Error cannot(std::string_view action, const std::filesystem::path& file, std::string_view why) {
  return {fmt::format("cannot {} {}: {}", action, printable(file.string()), why),
          ErrorKind::unreadable};
}

Error failed_to(std::string_view action, const std::filesystem::path& file) {
  return cannot(action, file, std::generic_category().message(errno));
}

bool write_all(const Descriptor& to, ByteView content) {
  while (!content.empty()) {
    const ssize_t written = ::write(to.number(), content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content = content.subspan(written);
  }
  return true;
}

std::filesystem::path folder_of(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

void sync_folder_of(const std::filesystem::path& file) {
  const Descriptor folder{::open(folder_of(file).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  if (folder.is_open()) ::fsync(folder.number());
}

}  // namespace tutti::posix
