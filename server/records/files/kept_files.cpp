#include "server/records/files/kept_files.hpp"

#include <algorithm>

#include "shared/system/folders.hpp"

namespace tutti {

std::optional<KeptFile> kept_file(const std::filesystem::path& path) {
  std::error_code no_time;
  std::error_code no_size;
  const auto written_at = std::filesystem::last_write_time(path, no_time);
  const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(path, no_size));
  if (no_time || no_size) return std::nullopt;
  const auto since_1970 = std::chrono::file_clock::to_sys(written_at).time_since_epoch();
  return KeptFile{std::chrono::floor<std::chrono::seconds>(since_1970).count(), path, bytes};
}

Result<std::vector<KeptFile>> kept_files(const std::filesystem::path& folder,
                                         std::string_view extension) {
  const Result<std::vector<std::filesystem::path>> paths = files_in(folder);
  if (!paths) return paths.error();
  std::vector<KeptFile> files;
  for (const std::filesystem::path& path : *paths) {
    if (path.extension() != extension && !is_draft(path)) continue;
    if (std::optional<KeptFile> file = kept_file(path)) files.push_back(*std::move(file));
  }
  std::ranges::stable_sort(files, {}, &KeptFile::written_at);
  return files;
}

}  // namespace tutti
