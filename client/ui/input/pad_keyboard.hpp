#pragma once

#include "client/input/menu_input.hpp"
#include "client/ui/page.hpp"

namespace tutti {

// A grid of letters, for typing with a gamepad.
class PadKeyboard {
 public:
  // What the event means to the text field. Nothing once the keyboard is to close.
  [[nodiscard]] std::optional<MenuEvent> translate(MenuEvent event);
  // It keeps clear of the field.
  void draw(Page& page, const Rect& field, PadStyle style) const;

 private:
  [[nodiscard]] char letter_at(int place) const;

  int place_ = 0;
  bool is_upper_case_ = false;
};

}  // namespace tutti
