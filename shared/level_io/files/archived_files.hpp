#pragma once

#include <map>

#include "shared/level_io/level_files.hpp"

namespace tutti {

inline constexpr std::size_t kMaxArchiveEntries = 16'384;
// An archive may unpack to this many times its own size, or to the free amount if that is more.
inline constexpr std::size_t kMaxArchiveRatio = 250;
inline constexpr std::size_t kFreeArchiveBytes = std::size_t{64} << 20;

// A .zip, .tar.gz or .tar, held in memory. Nothing of it is ever written to a disk.
class ArchivedFiles final : public LevelFiles {
 public:
  // By its first bytes.
  [[nodiscard]] static bool is_archive(const std::filesystem::path& file);
  // Checks every entry's header before it unpacks the first.
  static Result<ArchivedFiles> open(const std::filesystem::path& file);

  [[nodiscard]] std::optional<std::string> find(const std::string& name) const override;
  [[nodiscard]] Result<Bytes> read(const std::string& name, std::size_t max_bytes) const override;
  [[nodiscard]] std::vector<std::string> top_names() const override;

  // The folder in which the level lies, such as "waves/"; names count from there.
  [[nodiscard]] const std::string& wrapping_folder() const { return wrapping_folder_; }

 private:
  std::string wrapping_folder_;
  std::map<std::string, Bytes> files_;
  std::map<std::string, std::string> names_by_folded_;
};

}  // namespace tutti
