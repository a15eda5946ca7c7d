#include "client/input/devices.hpp"

#include <array>

namespace tutti {

std::string_view button_name(PadButton button, PadStyle style) {
  using Names = std::array<std::string_view, kPadButtons>;
  static constexpr std::array<Names, 3> kNames{{
      {"A", "B", "X", "Y", "Back", "Guide", "Start", "LS", "RS", "LB", "RB", "Up", "Down", "Left",
       "Right", "LT", "RT"},
      {"Cross", "Circle", "Square", "Triangle", "Share", "PS", "Options", "L3", "R3", "L1", "R1",
       "Up", "Down", "Left", "Right", "L2", "R2"},
      {"A", "B", "X", "Y", "Minus", "Home", "Plus", "LS", "RS", "L", "R", "Up", "Down", "Left",
       "Right", "ZL", "ZR"},
  }};
  return kNames.at(static_cast<std::size_t>(style)).at(static_cast<std::size_t>(button));
}

std::optional<PadButton> find_button(std::string_view name) {
  for (int number = 0; number < kPadButtons; ++number) {
    if (button_name(static_cast<PadButton>(number)) == name) return static_cast<PadButton>(number);
  }
  return std::nullopt;
}

}  // namespace tutti
