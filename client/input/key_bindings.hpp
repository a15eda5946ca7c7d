#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "client/input/devices.hpp"

namespace tutti {

// "W", "Space": as on a US keyboard. Empty for a key that cannot be bound, such as Escape.
[[nodiscard]] std::string key_name(KeyCode key);
[[nodiscard]] std::optional<KeyCode> find_key(std::string_view name);

// What the player's own layout has on its keys.
struct KeyLabels {
  [[nodiscard]] std::string of(KeyCode key) const;
  // The place at which this layout has what a US keyboard has on that key.
  [[nodiscard]] KeyCode place_of_letter(KeyCode key) const;

  std::map<KeyCode, std::string> printed;
};

inline constexpr std::array<std::string_view, 6> kMoveNames{"Up",    "Left", "Down",
                                                            "Right", "Dash", "Retry"};

// A key for each of kMoveNames. The arrows move too, and Right Shift dashes, unless they are bound.
struct KeyBindings {
  KeyBindings();
  friend bool operator==(const KeyBindings&, const KeyBindings&) = default;

  // The move that had `key` gets this move's old one, so that none is left without.
  void bind(std::size_t move, KeyCode key);

  std::array<KeyCode, kMoveNames.size()> keys;
};

inline constexpr std::array<std::string_view, 3> kPadMoveNames{"Dash", "Retry", "Pause"};

// A button for each of kPadMoveNames. While A dashes, so does every face button, shoulder and
// trigger that is not bound.
struct PadBindings {
  friend bool operator==(const PadBindings&, const PadBindings&) = default;

  // The directions always steer, and the guide button is the system's.
  [[nodiscard]] static bool can_bind(PadButton button);
  // It swaps, as KeyBindings::bind does.
  void bind(std::size_t move, PadButton button);

  std::array<PadButton, kPadMoveNames.size()> buttons{PadButton::a, PadButton::back,
                                                      PadButton::start};
};

}  // namespace tutti
