#include "client/input/menu_action.hpp"

#include <SFML/Window/Event.hpp>

namespace tutti {
namespace {

// As an Xbox pad numbers them.
constexpr unsigned kPadA = 0;
constexpr unsigned kPadBack = 6;
constexpr unsigned kPadStart = 7;

}  // namespace

std::optional<MenuAction> menu_action_of(const sf::Event& event) {
  const auto is_pressed = [&event](sf::Keyboard::Key key, unsigned button) {
    return (event.type == sf::Event::KeyPressed && event.key.code == key) ||
           (event.type == sf::Event::JoystickButtonPressed &&
            event.joystickButton.button == button);
  };
  if (is_pressed(sf::Keyboard::Enter, kPadStart)) return MenuAction::confirm;
  if (is_pressed(sf::Keyboard::Space, kPadA)) return MenuAction::select;
  if (is_pressed(sf::Keyboard::Escape, kPadBack)) return MenuAction::back;
  return std::nullopt;
}

}  // namespace tutti
