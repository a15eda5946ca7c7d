#pragma once

#include <filesystem>

namespace tutti::studio {

struct StudioFolders {
  std::filesystem::path levels;  // Where new levels are offered a place.
  std::filesystem::path autosaves;
};

}  // namespace tutti::studio
