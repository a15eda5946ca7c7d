#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "client/input/key_bindings.hpp"
#include "shared/sim/input.hpp"

namespace sf {
class Event;
}

// Turns keys, the mouse and gamepads into what the game understands: Controls gives a match its
// Input, and MenuInput gives the menus their events.
namespace tutti {

// Turns keyboard, mouse and gamepad events into one input a tick.
class Controls {
 public:
  // From a pixel of the window to the view's -1 to 1.
  using ToViewPoint = std::function<Vec2(Vec2 pixel)>;

  void bind(const KeyBindings& bindings) { bindings_ = bindings; }
  void handle(const sf::Event& event);

  // What is held, and what was tapped since the last tick. Keys come before the stick, and both
  // before the cursor.
  [[nodiscard]] Input input(const ToViewPoint& to_view_point) const;
  // Call it once a tick has taken input().
  void forget_taps() { tapped_.clear(); }

  // Whether a gamepad was the last to be pressed or pushed.
  [[nodiscard]] bool uses_gamepad() const { return uses_gamepad_; }

 private:
  // The first five are in the order of kMoveNames.
  enum class Intent : std::uint8_t { up, left, down, right, dash, follow_cursor, dash_to_cursor };
  enum class Device : std::uint8_t { keyboard, mouse, gamepad };
  using Button = std::pair<Device, int>;

  [[nodiscard]] std::optional<Intent> intent_of(Button button) const;
  void set_button(Button button, bool is_down);
  void move_axis(const sf::Event& event);
  void release_gamepads();
  [[nodiscard]] bool wants(Intent intent) const;

  KeyBindings bindings_;
  std::map<Button, Intent> held_;
  std::set<Intent> tapped_;
  Vec2 cursor_pixel_;
  Vec2 stick_;
  Vec2 steady_stick_;
  Vec2 pad_;
  bool has_focus_ = true;
  bool uses_gamepad_ = false;
};

}  // namespace tutti
