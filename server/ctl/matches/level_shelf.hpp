#pragma once

#include <mutex>

#include "shared/level_io/load.hpp"
#include "shared/timeline/baked_level.hpp"

namespace tutti {

// Finds levels by id for many threads, and keeps the latest few baked.
class LevelShelf {
 public:
  explicit LevelShelf(std::optional<LoadedLevel> given) : given_(std::move(given)) {}

  // The error says which flag would help.
  Result<std::shared_ptr<const BakedLevel>> find(const LevelId& id,
                                                 std::span<const std::filesystem::path> data_dirs);
  // Gives the level as it is stored, to one thread at a time.
  Result<LoadedLevel> load(const LevelId& id, std::span<const std::filesystem::path> data_dirs);

 private:
  std::mutex mutex_;
  std::optional<LoadedLevel> given_;
  // By folder too, so that a verdict never depends on which replay came before.
  std::map<std::pair<LevelId, std::filesystem::path>, std::shared_ptr<const BakedLevel>> baked_;
};

}  // namespace tutti
