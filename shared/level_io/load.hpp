#pragma once

#include <filesystem>
#include <memory>

#include "shared/core/result.hpp"
#include "shared/level/diagnostics.hpp"
#include "shared/level/level.hpp"
#include "shared/level_json/json_document.hpp"
#include "shared/packed/loaded_level.hpp"

// Reads levels from files, in our own formats and in those of other games.
//
// load_level reads one path, and level_source.hpp finds a level by name, path or id. The subfolders
// are private: import/ reads the other games' formats, media/ decodes songs and measures images,
// and files/ reads folders and archives.
namespace tutti {

// Reads a file, folder or archive in any format that we know, told by its content. `found` gets
// every fault and warning; the error repeats the first fault. `on_progress` hears shares that rise
// to 1.
Result<LoadedLevel> load_level(const std::filesystem::path& path, Diagnostics& found,
                               const OnProgress& on_progress = {});
Result<LoadedLevel> load_level(const std::filesystem::path& path);

// Reads the text of a level that has no media.
Result<LoadedLevel> parse_level(std::string_view text, Diagnostics& found);

}  // namespace tutti
