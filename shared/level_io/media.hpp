#pragma once

#include "shared/level/diagnostics.hpp"
#include "shared/level/level.hpp"
#include "shared/level_io/level_files.hpp"

namespace tutti {

// Anything else is a family's name.
[[nodiscard]] bool names_font_file(const std::string& font);

// Reads each song, texture and font that the level names, `max_bytes` in all, and puts its digest
// in `level.media`. A fault gets the path of the first field that names the file.
[[nodiscard]] MediaFiles read_media(Level& level, const LevelFiles& files, std::size_t max_bytes,
                                    Diagnostics& found);

}  // namespace tutti
