#pragma once

#include <filesystem>

#include "client/screens/place.hpp"
#include "protocol/session/ready_level.hpp"
#include "shared/replay/replay_reader.hpp"

namespace tutti {

struct ReplayToWatch {
  std::shared_ptr<const Replay> replay;
  ReadyLevel level;
  std::optional<Slot> followed;  // At first. Without one it is the player, if they took part.
  Place back_to = Place::replays;
};

// Both take a bundle too.
Result<Replay> load_replay(const std::filesystem::path& file);
// Looks for the replay's level in `given`, in the file itself, in `level_folders`, in the data
// folder that the file lies in, and among the built-in levels. A copy that has its song and images
// is preferred, since servers archive and bundle levels without them.
Result<ReplayToWatch> open_replay(const std::filesystem::path& file,
                                  std::vector<std::filesystem::path> level_folders,
                                  const std::optional<LoadedLevel>& given = {});

}  // namespace tutti
