#pragma once

#include "shared/level/diagnostics.hpp"
#include "shared/level/level.hpp"

namespace tutti {

// Checks every rule and limit of the model, whichever reader it came from. A level that gives no
// error is safe to expand, bake and play.
void validate(const Level& level, Diagnostics& found);

// Whether a media file's name, such as "art/ball.png", names something inside the level's folder.
[[nodiscard]] bool stays_inside_folder(std::string_view name);

}  // namespace tutti
