#pragma once

#include <SFML/Window/Event.hpp>
#include <SFML/Window/Window.hpp>

#include "client/input/key_pairing.hpp"
#include "client/input/keyboard.hpp"
#include "client/screens/context.hpp"

namespace tutti {

// Reads one window's keys and mouse, and the gamepads, into the controls and the menus' events.
class WindowInput {
 public:
  // Both must outlive it.
  WindowInput(sf::Window& window, Context& context);

  // Gives the window's events too, for those who want them as they are.
  std::vector<sf::Event> read();
  [[nodiscard]] MenuEvent take_menu_event(float elapsed_seconds) {
    return menus_.take(elapsed_seconds);
  }

 private:
  void read_pads();

  sf::Window& window_;
  Context& context_;
  Keyboard keyboard_;
  KeyPairing pairing_;
  MenuInput menus_;
};

}  // namespace tutti
