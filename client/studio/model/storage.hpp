#pragma once

#include <filesystem>

#include "client/studio/model/draft.hpp"
#include "shared/core/result.hpp"

namespace tutti::studio {

namespace fs = std::filesystem;

// The absolute path of the level that `path` means, or would mean once it is made: a folder stands
// for the level in it.
[[nodiscard]] fs::path level_file_at(const fs::path& path);
[[nodiscard]] bool is_present(const fs::path& path);

enum class Authorship : std::uint8_t {
  foreign,  // Another game's, an archive or a packed level: never to be written.
  plain,
  commented,  // Ours, with comments that saving drops.
};
[[nodiscard]] Authorship authorship_of(const fs::path& file);

// Refuses a place where saving would replace or hide anything.
Status check_is_vacant(const Draft& draft, const fs::path& file);
// Each file is written atomically, and the level's own last. Media that lies there already stays.
Status write_level(const Draft& draft, const fs::path& file);

// These keep a file as NAME.bak, or as NAME.bak-2 and so on, with the mode that it has.
Status copy_to_backup(const fs::path& file);
Status move_to_backup(const fs::path& file);

// Changes when the level's file, or one of its media, does.
using DiskStamp = std::vector<std::pair<fs::file_time_type, std::uintmax_t>>;
[[nodiscard]] DiskStamp stamp_of(const fs::path& file, const std::vector<std::string>& media);

}  // namespace tutti::studio
