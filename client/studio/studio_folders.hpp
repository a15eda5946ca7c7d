#pragma once

#include <filesystem>

namespace tutti::studio {

struct StudioFolders {
  std::filesystem::path levels;  // Where new levels are offered a place.
  std::filesystem::path autosaves;
  std::filesystem::path library;    // Patterns that every level can use.
  std::filesystem::path clipboard;  // A file that all windows share.
};

}  // namespace tutti::studio
