#pragma once

#include <filesystem>

#include "shared/packed/loaded_level.hpp"

namespace tutti {

inline constexpr std::string_view kExportExtension = ".zip";

// Writes the level as one file: a zip of its level.json and its media. The file is replaced
// atomically, and the same level always gives the same bytes.
Status export_level(const LoadedLevel& loaded, const std::filesystem::path& file);

}  // namespace tutti
