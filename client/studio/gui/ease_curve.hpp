#pragma once

#include "client/studio/gui/widgets.hpp"
#include "shared/math/ease.hpp"

namespace tutti::studio {

// "OutQuad", or "Bézier".
[[nodiscard]] std::string ease_title(const Ease& ease);
// From the box's bottom left to its top right. An overshoot leaves the box.
void draw_ease(const Ease& ease, const Rect& box, Color color, float thickness = 1.5F);

}  // namespace tutti::studio
