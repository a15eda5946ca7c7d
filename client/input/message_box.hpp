#pragma once

#include <string>

namespace tutti {

// Waits until it is dismissed. It needs no OpenGL, and does nothing where there is no display.
void show_error_box(const std::string& message);

}  // namespace tutti
