#pragma once

#include "shared/level_io/load.hpp"

// The one place that finds a level: by a name or path that someone typed, or by its id.
namespace tutti {

// Whether a LEVEL that someone typed means a built-in level. A path that exists comes first.
[[nodiscard]] bool names_builtin_level(const std::string& path_or_name);
// Opens what a LEVEL that someone typed means.
Result<LoadedLevel> open_level(const std::string& path_or_name, Diagnostics& found,
                               const OnProgress& on_progress = {});
Result<LoadedLevel> open_level(const std::string& path_or_name);

// Where to look for a level by its id. The built-in levels come first, and then these in order.
struct LevelSearch {
  std::optional<LoadedLevel> given;            // It may well be another level.
  ByteView bundled;                            // The packed level of a bundle.
  std::vector<std::filesystem::path> folders;  // Each is as packed_store.hpp describes.
  bool wants_media = false;  // The search then goes on until a copy has its song and images.
};

// The error is that of a copy that was refused, or else of kind `unreadable`.
Result<LoadedLevel> find_level(const LevelId& id, const LevelSearch& search);

// A client's levels: the built-in ones, and any in its folders.
class LevelFolders final : public LevelStorage {
 public:
  static constexpr std::uintmax_t kMaxDownloadBytes = std::uintmax_t{2} << 30;

  // Without a folder for `downloads`, none is kept. `played` has the levels of the player's
  // history, and is only read.
  explicit LevelFolders(std::filesystem::path downloads = {}, std::filesystem::path played = {})
      : downloads_(std::move(downloads)), played_(std::move(played)) {}

  [[nodiscard]] std::optional<LoadedLevel> find(const LevelId& id) override;
  Status keep(const LoadedLevel& level, ByteView packed) override;

 private:
  void trim_downloads() const;

  std::filesystem::path downloads_;
  std::filesystem::path played_;
};

}  // namespace tutti
