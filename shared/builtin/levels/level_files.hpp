#pragma once

#include "shared/packed/loaded_level.hpp"

namespace tutti::builtin {

// The levels that are ordinary level files. Their songs are recorded from their scores.
[[nodiscard]] LoadedLevel read_lanterns();
[[nodiscard]] LoadedLevel read_maestro();

}  // namespace tutti::builtin
