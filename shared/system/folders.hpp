#pragma once

#include <filesystem>
#include <vector>

#include "shared/core/result.hpp"
#include "shared/system/folder_lock.hpp"

// Making, listing and syncing folders.
namespace tutti {

// What a file holds, or the names in a folder, will survive a power cut.
Status sync_path(const std::filesystem::path& path);

// Each folder that it makes will survive a power cut.
Status make_folders(const std::filesystem::path& folder);

// `path` if it exists, or else the nearest folder above it that does.
[[nodiscard]] std::filesystem::path nearest_existing(const std::filesystem::path& path);

// When root has filled another user's folder, hands all that is in it to that user.
Status give_content_to_owner(const std::filesystem::path& folder);

// The regular files right in it, in order of name.
Result<std::vector<std::filesystem::path>> files_in(const std::filesystem::path& folder);

struct FolderEntry {
  std::filesystem::path path;
  bool is_folder = false;
};

inline constexpr std::size_t kMaxFolderEntries = 10'000;

// By name, without hidden files. Empty if it cannot be read.
[[nodiscard]] std::vector<FolderEntry> list_folder(const std::filesystem::path& folder);

// Why this user may not use `path` so, if they may not.
enum class Access : std::uint8_t { read, read_and_write, make_files_in };
[[nodiscard]] std::error_code fault_of_access(const std::filesystem::path& path, Access wanted);

// Such as "aux.png", which is no file on Windows.
[[nodiscard]] bool is_device_name(std::string_view name);

// Nobody but this user can reach what is made in it afterwards.
[[nodiscard]] std::error_code make_private(const std::filesystem::path& folder);

// Whether write_file is still writing it, or was killed while it did.
[[nodiscard]] inline bool is_draft(const std::filesystem::path& file) {
  return file.filename().string().starts_with(".draft-");
}

[[nodiscard]] Error path_error(std::string_view action, const std::filesystem::path& path,
                               std::error_code fault);

}  // namespace tutti
