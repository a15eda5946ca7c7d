#pragma once

#include "shared/level_io/load.hpp"

// A folder of packed levels, each named after its id.
namespace tutti {

[[nodiscard]] std::filesystem::path packed_level_path(const std::filesystem::path& folder,
                                                      const LevelId& id);

// Refuses a file that holds another level than its name says.
Result<LoadedLevel> read_packed_level(const std::filesystem::path& folder, const LevelId& id);

// Writes the level into the folder, unless a sound copy with as much of its media lies there.
// `packed` saves packing it again, for a caller that has that form.
Status keep_packed_level(const std::filesystem::path& folder, const LoadedLevel& level,
                         ByteView packed = {});

}  // namespace tutti
