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
  std::shared_ptr<const Bytes> file;
};

// For a replay that is in memory. It must be of that level.
Result<ReplayToWatch> replay_to_watch(Bytes file, ReadyLevel level);

// The best run of that player among `files`, of those on the level that count for a best result.
Result<ReplayToWatch> find_best_run(const std::vector<std::filesystem::path>& files,
                                    const ReadyLevel& level, const PublicKey& player);

// Both take a bundle too.
Result<Replay> load_replay(const std::filesystem::path& file);
// Looks for the replay's level in `given`, in the file itself, in `level_folders`, in the data
// folder that the file lies in, and among the built-in levels. A copy that has its song and images
// is preferred, since servers archive and bundle levels without them.
Result<ReplayToWatch> open_replay(const std::filesystem::path& file,
                                  std::vector<std::filesystem::path> level_folders,
                                  const std::optional<LoadedLevel>& given = {});

}  // namespace tutti
