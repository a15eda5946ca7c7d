#pragma once

#include "shared/level/level.hpp"
#include "shared/level_io/level_files.hpp"
#include "shared/level_json/json_document.hpp"

namespace tutti {

// Imports the level with the metadata and the song that lie beside it. A prefab takes neither.
[[nodiscard]] Level import_afterbeat_file(JsonValue root, const std::filesystem::path& file,
                                          const LevelFiles& files, Diagnostics& found);

}  // namespace tutti
