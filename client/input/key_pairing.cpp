#include "client/input/key_pairing.hpp"

#include <algorithm>

#include <SFML/Window/Event.hpp>

namespace tutti {

std::vector<KeyCode> KeyPairing::pair(std::span<sf::Event> events, std::span<const KeyEvent> keys) {
  std::vector<KeyEvent> unpaired = std::move(early_);
  unpaired.insert(unpaired.end(), keys.begin(), keys.end());
  auto next = unpaired.begin();
  std::vector<KeyCode> places;
  for (sf::Event& event : events) {
    KeyCode& place = places.emplace_back();
    if (event.type != sf::Event::KeyPressed && event.type != sf::Event::KeyReleased) continue;
    place = {event.key.code};
    const auto same = std::ranges::find(next, unpaired.end(), event.type == sf::Event::KeyPressed,
                                        &KeyEvent::is_down);
    if (same == unpaired.end()) continue;
    next = same + 1;
    place = same->place;
    if (!same->is_layout_latin && place.value >= sf::Keyboard::A && place.value <= sf::Keyboard::Z)
      event.key.code = static_cast<sf::Keyboard::Key>(place.value);
  }
  // One that SFML never reports is dropped after a frame, so that the two cannot stay out of step.
  early_.assign(std::max(next, unpaired.end() - std::ssize(keys)), unpaired.end());
  return places;
}

}  // namespace tutti
