#include "client/render/display.hpp"

#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include "shared/core/text.hpp"

// Last, and with its macros removed again: Xlib defines words that we use as names.
#include <GL/glx.h>
#include <X11/Xlib.h>
#undef Status
#undef None
#undef Bool
#undef Always

namespace tutti {
namespace {

// SFML would crash on finding out.
bool can_make_a_context(::Display* display) {
  std::array wanted{GLX_RGBA, GLX_DOUBLEBUFFER, 0};
  XVisualInfo* visual = glXChooseVisual(display, XDefaultScreen(display), wanted.data());
  if (visual == nullptr) return false;
  const XErrorHandler usual = XSetErrorHandler([](::Display*, XErrorEvent*) { return 0; });
  GLXContext context = glXCreateContext(display, visual, nullptr, 1);
  if (context != nullptr) glXDestroyContext(display, context);
  XSync(display, 0);
  XSetErrorHandler(usual);
  XFree(visual);
  return context != nullptr;
}

}  // namespace

Status check_display() {
  const char* name = std::getenv("DISPLAY");
  if (name == nullptr || *name == '\0') {
    return Error{"there is no display to draw on: use a desktop, or start this under xvfb-run"};
  }
  ::Display* display = XOpenDisplay(name);
  if (display == nullptr) {
    return Error{fmt::format("the display '{}' cannot be opened", printable(name))};
  }
  // It stays open: a server whose last client leaves resets, and refuses SFML meanwhile.
  if (!can_make_a_context(display)) {
    return Error{
        fmt::format("the display '{}' has no OpenGL: install the driver of your graphics card",
                    printable(name))};
  }
  return Ok{};
}

float display_scale() { return 1; }

// The desktop takes it from the entry of the installed package.
void show_program_icon(sf::WindowHandle /*window*/) {}

}  // namespace tutti
