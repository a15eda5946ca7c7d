#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "tests/support/process.hpp"

namespace tutti {

struct Screenshot {
  using Pixel = std::array<int, 3>;  // Red, green and blue, from 0 to 255.

  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;  // By rows, from the top.

  [[nodiscard]] const Pixel& at(int x, int y) const { return pixels.at(y * width + x); }
};

// An X server of its own, on a free display number, with no window manager.
class VirtualDisplay {
 public:
  explicit VirtualDisplay(int width = 640, int height = 360);

  // Such as ":12".
  [[nodiscard]] const std::string& name() const { return name_; }
  // For a Process that is to open its window here.
  [[nodiscard]] std::vector<std::string> environment() const { return {"DISPLAY=" + name_}; }

  // Gives what it printed, and throws if it fails.
  std::string xdotool(const std::vector<std::string>& arguments) const;
  // Waits for a window whose title matches, and gives it the keyboard.
  void focus_window(const std::string& title_pattern) const;
  [[nodiscard]] Screenshot screenshot() const;
  // Throws if that takes over half a minute.
  void await_picture(const std::function<bool(const Screenshot&)>& is_wanted) const;

 private:
  ScratchFolder frame_buffer_;
  Process server_;
  std::string name_;
};

}  // namespace tutti
