#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/math/vec2.hpp"

namespace tutti {

// A key by its place. The number is SFML's for the key that a US keyboard has there.
struct KeyCode {
  int value = -1;

  friend constexpr auto operator<=>(KeyCode, KeyCode) = default;
};

struct KeyEvent {
  KeyCode place;
  bool is_down = false;
  bool is_layout_latin = true;
};

// As an Xbox pad names them. Up to `right` they are in SDL's order.
enum class PadButton : std::uint8_t {
  a,
  b,
  x,
  y,
  back,
  guide,
  start,
  left_stick,
  right_stick,
  left_shoulder,
  right_shoulder,
  up,
  down,
  left,
  right,
  left_trigger,
  right_trigger,
};
inline constexpr int kPadButtons = static_cast<int>(PadButton::right_trigger) + 1;

enum class PadStyle : std::uint8_t { xbox, playstation, nintendo };

// What is printed on it. Settings use the Xbox names.
[[nodiscard]] std::string_view button_name(PadButton button, PadStyle style = PadStyle::xbox);
[[nodiscard]] std::optional<PadButton> find_button(std::string_view name);

// What one player can steer with: a gamepad, or half of the keyboard.
struct Device {
  enum class Kind : std::uint8_t { keys_and_mouse, arrows, pad };

  Kind kind = Kind::keys_and_mouse;
  int pad = 0;  // It is a new number each time that a pad is plugged in.

  friend constexpr auto operator<=>(Device, Device) = default;

  [[nodiscard]] bool is_pad() const { return kind == Kind::pad; }
};

struct PadEvent {
  enum class Kind : std::uint8_t { pressed, released, tilted, unplugged };

  Kind kind = Kind::pressed;
  int pad = 0;
  PadButton button = PadButton::a;
  Vec2 stick;  // The left one, from -1 to 1, with +y up.
  PadStyle style = PadStyle::xbox;

  [[nodiscard]] Device device() const { return {Device::Kind::pad, pad}; }
};

}  // namespace tutti
