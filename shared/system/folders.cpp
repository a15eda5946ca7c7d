#include "shared/system/folders.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/system/whole_paths.hpp"

namespace tutti {

Error path_error(std::string_view action, const std::filesystem::path& path,
                 std::error_code fault) {
  return {fmt::format("cannot {} {}: {}", action, printable(path.string()), fault.message()),
          ErrorKind::unreadable};
}

Status make_folders(const std::filesystem::path& folder) {
  std::error_code fault;
  std::vector<std::filesystem::path> missing;
  for (std::filesystem::path at = folder;
       at.has_relative_path() && !std::filesystem::is_directory(at, fault); at = at.parent_path())
    missing.insert(missing.begin(), at);
  for (const std::filesystem::path& next : missing) {
    const bool is_new = std::filesystem::create_directory(next, fault);
    if (fault) return path_error("make", folder, fault);
    if (!is_new) continue;
    if (Status synced = sync_path("." / next.parent_path()); !synced) return synced;
  }
  return Ok{};
}

bool is_device_name(std::string_view name) {
  std::string stem{trimmed(name.substr(0, name.find('.')))};
  for (char& letter : stem)
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  const bool is_port = stem.size() == 4 && (stem.starts_with("COM") || stem.starts_with("LPT")) &&
                       stem.back() >= '1' && stem.back() <= '9';
  return is_port || stem == "CON" || stem == "PRN" || stem == "AUX" || stem == "NUL";
}

std::filesystem::path nearest_existing(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::path nearest = absolute_path(path);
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
