#include "shared/system/files.hpp"

#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/core/size_limit.hpp"
#include "shared/core/text.hpp"
#include "shared/system/detail/descriptor.hpp"
#include "shared/system/folders.hpp"
#include "shared/system/new_files.hpp"

namespace tutti {
namespace {

using os::cannot;
using os::Descriptor;
using os::failed_to;

// "No such file" would puzzle someone who can see the link in its folder.
Error failed_to_open(const std::filesystem::path& file) {
  const int cause = errno;
  std::error_code is_no_link;
  const std::filesystem::path target = std::filesystem::read_symlink(file, is_no_link);
  if (cause != ENOENT || is_no_link)
    return cannot("read", file, std::generic_category().message(cause));
  return cannot("read", file,
                fmt::format("it is a link to {}, which is missing", printable(target.string())));
}

}  // namespace

Result<Bytes> read_file(const std::filesystem::path& file, std::size_t max_bytes) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const Descriptor from{::open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
  if (!from.is_open()) return failed_to_open(file);
  struct stat facts{};
  if (::fstat(from.number(), &facts) != 0) return failed_to("read", file);
  if (!S_ISREG(facts.st_mode)) return cannot("read", file, "it is not a regular file");
  const auto size = static_cast<std::size_t>(facts.st_size);
  if (size > max_bytes) {
    return Error{printable(file.string()) + " is " + size_over_limit(size, max_bytes)};
  }
  Bytes content(size);
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t count = ::read(from.number(), content.data() + filled, size - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return failed_to("read", file);
    if (count > 0) filled += count;
  }
  content.resize(filled);
  return content;
}

bool is_missing(const std::filesystem::path& file) {
  struct stat facts{};
  return ::lstat(file.c_str(), &facts) != 0 && errno == ENOENT;
}

Status append_to_file(const std::filesystem::path& file, ByteView content, Durability durability) {
  const Descriptor to{::open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
  if (!to.is_open() || !os::write_all(to, content)) return failed_to("write", file);
  if (durability == Durability::on_disk) {
    if (::fsync(to.number()) != 0) return failed_to("write", file);
    os::sync_folder_of(file);
  }
  return Ok{};
}

std::error_code make_private(const std::filesystem::path& folder) {
  std::error_code fault;
  std::filesystem::permissions(folder, std::filesystem::perms::owner_all, fault);
  return fault;
}

}  // namespace tutti
