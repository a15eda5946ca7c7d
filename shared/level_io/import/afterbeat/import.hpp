#pragma once

#include "shared/level/level.hpp"
#include "shared/level_json/json_document.hpp"

// Levels and prefabs of Afterbeat (.vgd, .vgp) and of legacy Project Arrhythmia (.lsb, .lsp).
namespace tutti {

[[nodiscard]] bool looks_like_afterbeat(JsonValue root);

// `metadata` is the root of the .vgm or metadata.lsb beside the level, or else a missing value.
// The level lasts `song_length` if that is known, and otherwise ends with its last object that
// ends. `found` gets the errors, and a warning for each kind of thing that was lost. The caller
// adds the song and validates the level.
[[nodiscard]] Level import_afterbeat(JsonValue root, JsonValue metadata, Diagnostics& found,
                                     std::optional<LevelTime> song_length = std::nullopt);

}  // namespace tutti
