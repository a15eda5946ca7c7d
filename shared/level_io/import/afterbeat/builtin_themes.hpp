#pragma once

#include "shared/level_io/import/afterbeat/source.hpp"

namespace tutti::afterbeat {

// The themes "0" to "20" come with that game, and are not in a level's file.
[[nodiscard]] std::optional<SourceTheme> builtin_theme(std::string_view id);

}  // namespace tutti::afterbeat
