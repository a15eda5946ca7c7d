#pragma once

#include "shared/level/level.hpp"
#include "shared/level_io/level_files.hpp"
#include "shared/level_json/json_document.hpp"

// Levels of Bullet Hero: level.json, with metadata.json and media beside it.
namespace tutti {

[[nodiscard]] bool looks_like_bullet_hero(JsonValue root);

// `found` gets the errors, and a warning for each kind of thing that was lost; a failure adds only
// its kind. The caller reads the media and validates the level.
Result<Level> import_bullet_hero(JsonValue root, const std::filesystem::path& file,
                                 const LevelFiles& files, Diagnostics& found);

}  // namespace tutti
