#pragma once

#include <cstdint>
#include <optional>

namespace sf {
class Event;
}

namespace tutti {

enum class MenuAction : std::uint8_t {
  confirm,  // Enter, or a gamepad's Start.
  select,   // Space or a gamepad's A. These dash too, so they may still be pressed as a match ends.
  back,     // Escape, or a gamepad's Back.
};

[[nodiscard]] std::optional<MenuAction> menu_action_of(const sf::Event& event);

}  // namespace tutti
