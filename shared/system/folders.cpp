#include "shared/system/folders.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti {

Error path_error(std::string_view action, const std::filesystem::path& path,
                 std::error_code fault) {
  return {fmt::format("cannot {} {}: {}", action, printable(path.string()), fault.message()),
          ErrorKind::unreadable};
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

std::vector<FolderEntry> list_folder(const std::filesystem::path& folder) {
  std::vector<FolderEntry> entries;
  std::error_code fault;
  for (std::filesystem::directory_iterator at{folder, fault};
       !fault && at != end(at) && entries.size() < kMaxFolderEntries; at.increment(fault)) {
    std::error_code ignored;
    if (!at->path().filename().string().starts_with('.'))
      entries.push_back({at->path(), at->is_directory(ignored)});
  }
  std::ranges::sort(entries, {}, &FolderEntry::path);
  return entries;
}

}  // namespace tutti
