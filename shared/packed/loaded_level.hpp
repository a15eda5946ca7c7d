#pragma once

#include <memory>

#include "shared/core/result.hpp"
#include "shared/level/level.hpp"

namespace tutti {

// A valid level, with what a program needs beside the model.
struct LoadedLevel {
  std::shared_ptr<const Level> level;
  LevelId id;
  std::string title;  // The level's name, or else its file's.
  std::shared_ptr<const MediaFiles> media = std::make_shared<MediaFiles>();
};

// Gives a level its id. The caller has validated it.
[[nodiscard]] LoadedLevel share_level(Level level, MediaFiles media);
// Validates a level that was made in memory. What its media hold is not looked at.
Result<LoadedLevel> adopt_level(Level level, MediaFiles media = {});

// Servers archive levels without their song and images, and such a copy has the same id.
[[nodiscard]] inline bool has_all_media(const LoadedLevel& copy) {
  return copy.media->size() >= copy.level->media.size();
}

// Where a client finds the levels that it has, and keeps those that it downloads.
class LevelStorage {
 public:
  virtual ~LevelStorage() = default;

  // Gives the copy that has the most of its media.
  [[nodiscard]] virtual std::optional<LoadedLevel> find(const LevelId& id) = 0;
  // Fails only if the level is not safe to show. `packed` is the same level, as it arrived.
  virtual Status keep(const LoadedLevel& level, ByteView packed) = 0;
};

}  // namespace tutti
