#pragma once

#include "shared/level_io/load.hpp"

namespace tutti {

// From easy to hard.
[[nodiscard]] std::vector<std::string> builtin_level_names();
[[nodiscard]] std::optional<LoadedLevel> builtin_level(std::string_view name);

// What a LEVEL on a command line means: a path if one exists, else a built-in level's name.
Result<LoadedLevel> open_level(const std::string& path_or_name, Diagnostics& found,
                               const OnProgress& on_progress = {});
Result<LoadedLevel> open_level(const std::string& path_or_name);

}  // namespace tutti
