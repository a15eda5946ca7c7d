#pragma once

#include "shared/builtin/music/score.hpp"

// Each has a passage for each section of its level.
namespace tutti::builtin {

[[nodiscard]] Score overture_score();
[[nodiscard]] Score undertow_score();
[[nodiscard]] Score overdrive_score();
[[nodiscard]] Score lanterns_score();
[[nodiscard]] Score maestro_score();

}  // namespace tutti::builtin
