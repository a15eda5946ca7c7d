#pragma once

#include <SFML/Window/WindowHandle.hpp>

#include "shared/core/result.hpp"

namespace tutti {

// SFML aborts where it cannot reach a display with OpenGL, so ask this before making any of its
// windows, textures or shaders.
Status check_display();

// How much larger than its size in pixels the user wants a window to be.
[[nodiscard]] float display_scale();
// Gives the window the program's own icon, where programs have one.
void show_program_icon(sf::WindowHandle window);

}  // namespace tutti
