#pragma once

#include <span>
#include <vector>

#include "client/input/devices.hpp"

namespace sf {
class Event;
}

namespace tutti {

// SFML and the Keyboard report the same presses in the same order. This finds the place of each of
// SFML's, whose order among text and clicks matters to menus.
class KeyPairing {
 public:
  // Gives a place for each event. Under a layout with no Latin letters it also gives each letter
  // key the code of its place, so that shortcuts work.
  std::vector<KeyCode> pair(std::span<sf::Event> events, std::span<const KeyEvent> keys);

 private:
  std::vector<KeyEvent> early_;  // These came between the two readings of the previous frame.
};

}  // namespace tutti
