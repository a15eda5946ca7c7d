#pragma once

#include "shared/packed/loaded_level.hpp"

// The levels that every copy of Tutti has. Each is written in code, with its song, and made when it
// is first asked for: levels/ arranges the hazards of parts/ to the scores of music/.
namespace tutti {

// They are listed from easy to hard.
[[nodiscard]] std::vector<std::string> builtin_level_names();
[[nodiscard]] std::optional<LoadedLevel> builtin_level(std::string_view name);
[[nodiscard]] std::optional<LoadedLevel> builtin_level(const LevelId& id);

}  // namespace tutti
