#pragma once

#include "shared/level_io/level_files.hpp"
#include "shared/level_json/json_document.hpp"

namespace tutti {

// The first of `names` that lies beside a foreign level's file. A level plays without its
// metadata, so faults are only warnings.
[[nodiscard]] std::optional<JsonDocument> read_metadata(const std::vector<std::string>& names,
                                                        const std::filesystem::path& level_file,
                                                        const LevelFiles& files,
                                                        Diagnostics& found);

}  // namespace tutti
