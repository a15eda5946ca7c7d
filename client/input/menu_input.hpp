#pragma once

#include <cstdint>
#include <deque>
#include <set>

#include "client/input/key_bindings.hpp"
#include "shared/math/vec2.hpp"

namespace sf {
class Event;
}

namespace tutti {

enum class MenuAction : std::uint8_t {
  none,
  up,
  down,
  left,
  right,
  next,
  previous,
  confirm,  // Enter, or a gamepad's Start.
  select,   // Space or a gamepad's A. These dash too, so they may still be pressed as a match ends.
  back,     // Escape, or a gamepad's Back.
  cancel,   // A gamepad's B, which dashes too.
  text,
  erase,
  erase_ahead,
  erase_all,
  home,
  end,
  paste,
  point,
  click,
  scroll_up,
  scroll_down,
};

struct MenuEvent {
  MenuAction action = MenuAction::none;
  bool is_from_gamepad = false;
  KeyCode key;  // The one that was pressed, whatever it means.
  std::string text;
  Vec2 pixel;  // Where the mouse is.
};

// Turns a window's events into what menus understand, and hands them out in order, one a frame.
class MenuInput {
 public:
  static constexpr std::size_t kMaxWaiting = 256;

  void handle(const sf::Event& event);
  // A direction that is held on a gamepad repeats as time passes.
  [[nodiscard]] MenuEvent take(float elapsed_seconds);

 private:
  void push(MenuEvent event);
  void press_key(const sf::Event& event);
  void type(std::uint32_t code_point);
  void tilt(const sf::Event& event);

  std::deque<MenuEvent> waiting_;
  std::set<int> held_keys_;
  Vec2 pointer_{-1, -1};
  MenuAction tilted_ = MenuAction::none;
  int tilted_axis_ = 0;
  float repeats_in_ = 0;
  bool has_focus_ = true;
};

[[nodiscard]] std::string clipboard_text();
void set_clipboard_text(std::string_view text);

}  // namespace tutti
