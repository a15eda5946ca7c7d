#pragma once

#include "shared/levels/score.hpp"

// Each has a passage for each section of its level.
namespace tutti::staging {

[[nodiscard]] Score overture_score();
[[nodiscard]] Score undertow_score();
[[nodiscard]] Score overdrive_score();

}  // namespace tutti::staging
