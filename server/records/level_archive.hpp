#pragma once

#include "shared/level_io/load.hpp"

// Every level that a server ever played is kept as DATA/levels/<id>.tuttilevel, so that old replays
// verify after the level is edited.
namespace tutti {

inline constexpr std::string_view kLevelArchive = "levels";

[[nodiscard]] std::filesystem::path archived_level_path(const std::filesystem::path& data_dir,
                                                        const LevelId& id);

// Writes the level if its file is missing or damaged. A sound file only gets a new modification
// time, which tells retention that the level is in use.
Status archive_level(const std::filesystem::path& data_dir, const LevelId& id, ByteView packed);

Result<LoadedLevel> load_archived_level(const std::filesystem::path& data_dir, const LevelId& id);

}  // namespace tutti
