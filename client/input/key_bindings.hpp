#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace tutti {

// As SFML numbers the keys.
struct KeyCode {
  int value = -1;

  friend constexpr bool operator==(KeyCode, KeyCode) = default;
};

// "W", "Space". Empty for a key that cannot be bound, such as Escape.
[[nodiscard]] std::string key_name(KeyCode key);
[[nodiscard]] std::optional<KeyCode> find_key(std::string_view name);

inline constexpr std::array<std::string_view, 5> kMoveNames{"Up", "Left", "Down", "Right", "Dash"};

// A key for each of kMoveNames. The arrows move too, unless they are bound to something else.
struct KeyBindings {
  KeyBindings();

  friend bool operator==(const KeyBindings&, const KeyBindings&) = default;

  // The move that had `key` gets this move's old one, so that none is left without.
  void bind(std::size_t move, KeyCode key);

  std::array<KeyCode, kMoveNames.size()> keys;
};

}  // namespace tutti
