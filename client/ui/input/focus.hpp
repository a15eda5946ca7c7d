#pragma once

#include <vector>

#include "client/input/menu_input.hpp"
#include "client/render/rect.hpp"

namespace tutti {

// Which widget the keys go to. Pages have a fixed layout, so a widget is known by its box.
class Focus {
 public:
  // Each widget calls this in each frame. The first has the focus until it is moved.
  [[nodiscard]] bool enlist(const Rect& box);
  void set(const Rect& box) { at_ = box; }
  // Ends the frame. `action` is what no widget took: a direction moves to the nearest that way.
  void finish(MenuAction action);

 private:
  std::optional<Rect> at_;
  std::vector<Rect> boxes_;
};

// +y is down. Zero for an action that is no direction.
[[nodiscard]] Vec2 direction_of(MenuAction action);

}  // namespace tutti
