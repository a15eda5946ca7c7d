#include "client/app/window_input.hpp"

namespace tutti {

WindowInput::WindowInput(sf::Window& window, Context& context)
    : window_(window), context_(context), keyboard_(window.getSystemHandle()) {
  context.controls.release_all();  // An earlier window has taken the releases of its keys with it.
  context.controls.set_key_labels(keyboard_.labels());
  context.settings.fix_keys_to_places(context.controls.key_labels());
}

std::vector<sf::Event> WindowInput::read() {
  std::vector<sf::Event> events;
  for (sf::Event event{}; window_.pollEvent(event);) events.push_back(event);
  const std::vector<KeyEvent> keys = keyboard_.poll();
  for (const KeyEvent& key : keys) context_.controls.handle(key);
  const std::vector<KeyCode> places = pairing_.pair(events, keys);
  for (std::size_t i = 0; i < events.size(); ++i) {
    // The layout may have been changed meanwhile.
    if (events[i].type == sf::Event::GainedFocus)
      context_.controls.set_key_labels(keyboard_.labels());
    context_.controls.handle(events[i]);
    menus_.handle(events[i], places[i]);
  }
  read_pads();
  return events;
}

void WindowInput::read_pads() {
  for (const PadEvent& event : context_.pads.poll()) {
    const Device pad = event.device();
    Couch& couch = context_.couch;
    if (event.kind == PadEvent::Kind::pressed) couch.offer_spare(pad);
    if (event.kind == PadEvent::Kind::unplugged) {
      const bool was_in_use =
          couch.unplug(pad) || (couch.steers(0, pad) && context_.controls.latest_device() == pad);
      menus_.push({.action = was_in_use ? MenuAction::pad_lost : MenuAction::none, .pad = pad});
    }
    context_.controls.handle(event);
    menus_.handle(event);
  }
}

}  // namespace tutti
