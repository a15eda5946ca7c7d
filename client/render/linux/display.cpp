#include "client/render/display.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "shared/core/text.hpp"

// Last, and with its macros removed again: Xlib defines words that we use as names.
#include <X11/Xlib.h>
#undef Status
#undef None
#undef Bool
#undef Always

namespace tutti {

Status check_display() {
  const char* name = std::getenv("DISPLAY");
  if (name == nullptr || *name == '\0') {
    return Error{"there is no display to draw on: use a desktop, or start this under xvfb-run"};
  }
  ::Display* display = XOpenDisplay(name);
  if (display == nullptr) {
    return Error{fmt::format("the display '{}' cannot be opened", printable(name))};
  }
  int unused = 0;
  const bool has_opengl = XQueryExtension(display, "GLX", &unused, &unused, &unused) != 0;
  // It stays open: a server whose last client leaves resets, and refuses SFML meanwhile.
  if (!has_opengl) return Error{fmt::format("the display '{}' has no OpenGL", printable(name))};
  return Ok{};
}

float display_scale() { return 1; }

// The desktop takes it from the entry of the installed package.
void show_program_icon(sf::WindowHandle /*window*/) {}

}  // namespace tutti
