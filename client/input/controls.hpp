#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "client/input/key_bindings.hpp"
#include "client/input/menu_input.hpp"
#include "shared/sim/input.hpp"

// Turns keys, the mouse and gamepads into what the game understands. Keyboard and Gamepads read the
// devices. From their events Controls gives each player an Input, and MenuInput gives the menus
// their events.
namespace tutti {

// The first six are in the order of kMoveNames.
enum class Move : std::uint8_t {
  up,
  left,
  down,
  right,
  dash,
  retry,
  pause,
  follow_cursor,
  dash_to_cursor
};

struct Press {
  Device device;
  Move move = Move::dash;

  friend constexpr auto operator<=>(Press, Press) = default;
};

// Keeps what each device holds, and gives one input a tick for any set of them.
class Controls {
 public:
  // From a pixel of the window to the view's -1 to 1.
  using ToViewPoint = std::function<Vec2(Vec2 pixel)>;
  // An empty one takes every device.
  using DeviceFilter = std::function<bool(Device)>;

  void bind(const KeyBindings& keys, const PadBindings& buttons);
  // It takes the mouse and the focus from these.
  void handle(const sf::Event& event);
  void handle(const KeyEvent& event);
  void handle(const PadEvent& event);
  void release_all();

  // What is held, and what was tapped since the last tick. Keys come before a stick, and both
  // before the cursor.
  [[nodiscard]] Input input(const ToViewPoint& to_view_point,
                            const DeviceFilter& devices = {}) const;
  // Call it once a tick has taken input().
  void forget_taps(const DeviceFilter& devices = {});

  // What the keys or the button of that event mean in a match.
  [[nodiscard]] std::vector<Press> presses_in(const MenuEvent& event) const;
  [[nodiscard]] bool has_press(const MenuEvent& event, Move move) const;

  // The last to be pressed or pushed.
  [[nodiscard]] Device latest_device() const { return latest_; }
  // That of the latest pad.
  [[nodiscard]] PadStyle pad_style() const { return pad_style_; }
  // What is printed on the key or the button for dashing, retrying or pausing.
  [[nodiscard]] std::string label_of(Move move, Device device) const;
  [[nodiscard]] const KeyLabels& key_labels() const { return labels_; }
  void set_key_labels(KeyLabels labels) { labels_ = std::move(labels); }

 private:
  // Mouse buttons are numbered below zero, so that they are told from keys.
  using Button = std::pair<Device, int>;

  [[nodiscard]] std::optional<Press> meaning_of(KeyCode key) const;
  [[nodiscard]] std::optional<Press> meaning_of(Device pad, PadButton button) const;
  void set_button(const std::optional<Press>& press, int code, bool is_down);
  [[nodiscard]] bool wants(Move move, const DeviceFilter& devices) const;

  KeyBindings keys_;
  PadBindings buttons_;
  KeyLabels labels_;
  std::map<Button, Move> held_;
  std::set<Press> tapped_;
  std::map<Device, Vec2> sticks_;  // Steadied.
  Vec2 cursor_pixel_;
  Device latest_;
  PadStyle pad_style_ = PadStyle::xbox;
  bool has_focus_ = true;
};

}  // namespace tutti
