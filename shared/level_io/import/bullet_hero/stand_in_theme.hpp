#pragma once

#include "shared/level/values.hpp"

namespace tutti::bullet_hero {

// The colours for a theme that a level does not hold, such as one of that game's presets. Slot 2,
// the usual background, and every slot that `background` names are dark. All others stand out from
// that, and from black and white.
[[nodiscard]] std::vector<Color> stand_in_theme(const Track<ColorValue>& background);

}  // namespace tutti::bullet_hero
