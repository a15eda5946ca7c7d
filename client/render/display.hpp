#pragma once

#include "shared/core/result.hpp"

namespace tutti {

// SFML aborts where it cannot reach a display with OpenGL, so ask this before making any of its
// windows, textures or shaders.
Status check_display();

}  // namespace tutti
