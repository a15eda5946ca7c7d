#pragma once

#include <filesystem>
#include <memory>

#include "shared/core/result.hpp"
#include "shared/level/diagnostics.hpp"
#include "shared/level/level.hpp"
#include "shared/level_io/json/document.hpp"

namespace tutti {

// A valid level, with what a program needs beside the model.
struct LoadedLevel {
  std::shared_ptr<const Level> level;
  LevelId id;
  std::string title;  // The level's name, or else its file's.
  std::shared_ptr<const MediaFiles> media = std::make_shared<MediaFiles>();
};

// Reads a file, folder or archive in any format that we know, told by its content. `found` gets
// every fault and warning; the error repeats the first fault. `on_progress` hears shares that rise
// to 1.
Result<LoadedLevel> load_level(const std::filesystem::path& path, Diagnostics& found,
                               const OnProgress& on_progress = {});
Result<LoadedLevel> load_level(const std::filesystem::path& path);

// Reads the text of a level that has no media.
Result<LoadedLevel> parse_level(std::string_view text, Diagnostics& found);

// Validates a level that was made in memory.
Result<LoadedLevel> adopt_level(Level level, MediaFiles media = {});

// "waves/level.json:12", or as much of that as is known.
[[nodiscard]] std::string place_of(const Diagnostic& entry);

}  // namespace tutti
