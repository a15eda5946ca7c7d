#pragma once

#include "shared/packed/loaded_level.hpp"

// The levels that every copy of Tutti has. Each is made when it is first asked for, with a song
// from the scores of music/. In levels/, some are level files and some are code that arranges
// parts/.
namespace tutti {

// The first is the one to begin with.
[[nodiscard]] std::vector<std::string> builtin_level_names();
[[nodiscard]] std::optional<LoadedLevel> builtin_level(std::string_view name);
[[nodiscard]] std::optional<LoadedLevel> builtin_level(const LevelId& id);

}  // namespace tutti
