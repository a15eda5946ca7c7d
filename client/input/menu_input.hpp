#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <vector>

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
  select_all,
  point,
  click,
  scroll_up,
  scroll_down,
  pad_lost,  // A gamepad that someone played with was unplugged.
};

struct MenuEvent {
  MenuAction action = MenuAction::none;
  // What was pressed, whatever it means. A run of letters has several keys.
  std::vector<KeyCode> keys;
  std::optional<Device> pad;  // With neither a button nor a direction, it was unplugged.
  std::optional<PadButton> button;
  PadStyle pad_style = PadStyle::xbox;
  std::string text;
  Vec2 pixel;  // Where the mouse is.
};

// Turns a window's events into what menus understand, and hands them out in order, one a frame.
class MenuInput {
 public:
  static constexpr std::size_t kMaxWaiting = 256;

  // `place` is that of the event's key, if it has one.
  void handle(const sf::Event& event, KeyCode place = {});
  void handle(const PadEvent& event);
  void push(MenuEvent event);
  // A direction that is held on a gamepad repeats as time passes.
  [[nodiscard]] MenuEvent take(float elapsed_seconds);

 private:
  void press_key(const sf::Event& event, KeyCode place);
  void type(std::uint32_t code_point);
  void press_button(const PadEvent& event);
  void tilt(const PadEvent& event);
  void hold(MenuAction direction, const PadEvent& event);

  std::deque<MenuEvent> waiting_;
  std::set<std::pair<KeyCode, int>> held_keys_;  // Each by its place and by SFML's code.
  Vec2 pointer_{-1, -1};
  std::optional<MenuEvent> held_direction_;  // On a gamepad.
  PadStyle pad_style_ = PadStyle::xbox;
  float repeats_in_ = 0;
  bool has_focus_ = true;
};

[[nodiscard]] std::string clipboard_text();
void set_clipboard_text(std::string_view text);

}  // namespace tutti
