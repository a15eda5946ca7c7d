#pragma once

#include <vector>

#include "server/records/store.hpp"

namespace tutti {

// A running match writes every 5 s, and a draft is renamed as soon as it is written.
inline constexpr std::int64_t kAbandonedAfterSeconds = 3600;

// A file that retention may remove.
struct KeptFile {
  UnixTime written_at = 0;
  std::filesystem::path path;
  std::int64_t bytes = 0;

  // Whether it is so new that a running match may be using it.
  [[nodiscard]] bool is_fresh(UnixTime now) const {
    return now - written_at < kAbandonedAfterSeconds;
  }
};

// Nothing if it is gone.
[[nodiscard]] std::optional<KeptFile> kept_file(const std::filesystem::path& path);

// The folder's drafts and its files with that extension, the oldest first.
Result<std::vector<KeptFile>> kept_files(const std::filesystem::path& folder,
                                         std::string_view extension);

}  // namespace tutti
