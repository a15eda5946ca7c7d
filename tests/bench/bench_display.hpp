#pragma once

#include <cstdlib>

#include "tests/support/virtual_display.hpp"

namespace tutti {

// Gives this process a display on which Mesa takes every call and draws nothing, which leaves the
// time that a computer with a graphics card spends. GALLIUM_NOOP=0 counts the software renderer
// too.
inline void open_bench_display() {
  ::setenv("GALLIUM_NOOP", "1", 0);
  ::setenv("GALLIUM_THREAD", "0", 1);  // With its own thread, that mode of Mesa 22 crashes.
  static const VirtualDisplay display;
  ::setenv("DISPLAY", display.name().c_str(), 1);
}

}  // namespace tutti
