#include <algorithm>
#include <cerrno>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/folders.hpp"
#include "shared/core/text.hpp"

namespace tutti {

Error path_error(std::string_view action, const std::filesystem::path& path,
                 std::error_code fault) {
  return {fmt::format("cannot {} {}: {}", action, printable(path.string()), fault.message()),
          ErrorKind::unreadable};
}

Status sync_path(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = descriptor >= 0 && ::fsync(descriptor) == 0;
  const std::error_code fault{errno, std::generic_category()};
  if (descriptor >= 0) ::close(descriptor);
  if (!synced) return path_error("write", path, fault);
  return Ok{};
}

Status make_folders(const std::filesystem::path& folder) {
  std::error_code fault;
  std::filesystem::path reached = ".";
  for (const std::filesystem::path& part : folder) {
    const bool is_new = std::filesystem::create_directory(reached / part, fault);
    if (fault) return path_error("make", folder, fault);
    if (is_new) {
      if (Status synced = sync_path(reached); !synced) return synced;
    }
    reached /= part;
  }
  return Ok{};
}

std::filesystem::path nearest_existing(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::path nearest = std::filesystem::absolute(path, ignored);
  while (nearest.has_relative_path() && !std::filesystem::exists(nearest, ignored)) {
    nearest = nearest.parent_path();
  }
  return nearest;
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

Result<std::vector<std::filesystem::path>> files_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code fault;
  for (std::filesystem::directory_iterator at{folder, fault}; !fault && at != end(at);
       at.increment(fault)) {
    if (std::error_code gone; at->is_regular_file(gone)) files.push_back(at->path());
  }
  if (fault) return path_error("read", folder, fault);
  std::ranges::sort(files);
  return files;
}

}  // namespace tutti
