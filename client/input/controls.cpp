#include "client/input/controls.hpp"

#include <algorithm>

#include <SFML/Window/Event.hpp>

#include "client/input/stick.hpp"

namespace tutti {
namespace {

constexpr std::array kPadMoves{Move::dash, Move::retry, Move::pause};
static_assert(kPadMoves.size() == kPadMoveNames.size());

Vec2 pixel_at(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

bool takes(const Controls::DeviceFilter& devices, Device device) {
  return !devices || devices(device);
}

}  // namespace

void Controls::bind(const KeyBindings& keys, const PadBindings& buttons) {
  if (keys != keys_ || buttons != buttons_) release_all();
  keys_ = keys;
  buttons_ = buttons;
}

std::optional<Press> Controls::meaning_of(KeyCode key) const {
  const auto bound = std::ranges::find(keys_.keys, key);
  if (bound != keys_.keys.end()) return Press{{}, static_cast<Move>(bound - keys_.keys.begin())};
  constexpr Device kArrows{Device::Kind::arrows};
  switch (key.value) {
    case sf::Keyboard::Left: return Press{kArrows, Move::left};
    case sf::Keyboard::Right: return Press{kArrows, Move::right};
    case sf::Keyboard::Up: return Press{kArrows, Move::up};
    case sf::Keyboard::Down: return Press{kArrows, Move::down};
    case sf::Keyboard::RShift:
    case sf::Keyboard::RControl: return Press{kArrows, Move::dash};
    default: return std::nullopt;
  }
}

std::optional<Press> Controls::meaning_of(Device pad, PadButton button) const {
  const auto bound = std::ranges::find(buttons_.buttons, button);
  if (bound != buttons_.buttons.end())
    return Press{pad, kPadMoves.at(bound - buttons_.buttons.begin())};
  switch (button) {
    case PadButton::up: return Press{pad, Move::up};
    case PadButton::down: return Press{pad, Move::down};
    case PadButton::left: return Press{pad, Move::left};
    case PadButton::right: return Press{pad, Move::right};
    default: break;
  }
  const bool is_in_the_middle = button >= PadButton::back && button <= PadButton::right_stick;
  if (is_in_the_middle || buttons_.buttons.front() != PadButton::a) return std::nullopt;
  return Press{pad, Move::dash};
}

void Controls::handle(const sf::Event& event) {
  switch (event.type) {
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased: {
      const sf::Mouse::Button button = event.mouseButton.button;
      cursor_pixel_ = pixel_at(event.mouseButton.x, event.mouseButton.y);
      return set_button(
          Press{{}, button == sf::Mouse::Right ? Move::dash_to_cursor : Move::follow_cursor},
          -1 - button, event.type == sf::Event::MouseButtonPressed);
    }
    case sf::Event::MouseMoved:
      cursor_pixel_ = pixel_at(event.mouseMove.x, event.mouseMove.y);
      return;
    // Releases go to the other window, so nothing may stay held.
    case sf::Event::LostFocus: release_all(); [[fallthrough]];
    case sf::Event::GainedFocus: has_focus_ = event.type == sf::Event::GainedFocus; return;
    default: return;
  }
}

void Controls::handle(const KeyEvent& event) {
  set_button(meaning_of(event.place), event.place.value, event.is_down);
}

void Controls::handle(const PadEvent& event) {
  const Device pad = event.device();
  if (event.kind == PadEvent::Kind::unplugged) {
    sticks_.erase(pad);
    std::erase_if(held_, [&](const auto& entry) { return entry.first.first == pad; });
  } else if (!has_focus_) {
    return;  // Gamepads report even while another window has the focus.
  } else if (event.kind == PadEvent::Kind::tilted) {
    Vec2& stick = sticks_[pad];
    stick = steadied_stick(event.stick, stick);
    if (stick != Vec2{}) latest_ = pad;
  } else {
    set_button(meaning_of(pad, event.button), static_cast<int>(event.button),
               event.kind == PadEvent::Kind::pressed);
    pad_style_ = event.style;
  }
}

void Controls::release_all() {
  held_.clear();
  tapped_.clear();
  sticks_.clear();
}

void Controls::set_button(const std::optional<Press>& press, int code, bool is_down) {
  if (!press) return;
  const Button button{press->device, code};
  if (!is_down) {
    held_.erase(button);
    return;
  }
  if (held_.emplace(button, press->move).second) tapped_.insert(*press);  // A held key repeats.
  latest_ = press->device;
}

bool Controls::wants(Move move, const DeviceFilter& devices) const {
  return std::ranges::any_of(
             tapped_, [&](Press tap) { return tap.move == move && takes(devices, tap.device); }) ||
         std::ranges::any_of(held_, [&](const auto& held) {
           return held.second == move && takes(devices, held.first.first);
         });
}

Input Controls::input(const ToViewPoint& to_view_point, const DeviceFilter& devices) const {
  const auto axis = [&](Move less, Move more) {
    return (wants(more, devices) ? 1.0F : 0.0F) - (wants(less, devices) ? 1.0F : 0.0F);
  };
  const bool dashes_to_cursor = wants(Move::dash_to_cursor, devices);
  const bool dash = wants(Move::dash, devices) || dashes_to_cursor;
  const Vec2 keys{axis(Move::left, Move::right), axis(Move::down, Move::up)};
  if (keys != Vec2{}) return Input::moving(keys, dash);
  for (const auto& [pad, stick] : sticks_) {
    if (stick != Vec2{} && takes(devices, pad)) return Input::moving(stick, dash);
  }
  if (wants(Move::follow_cursor, devices) || dashes_to_cursor)
    return Input::pointing(to_view_point(cursor_pixel_), dash);
  return Input::moving({}, dash);
}

void Controls::forget_taps(const DeviceFilter& devices) {
  std::erase_if(tapped_, [&](Press tap) { return takes(devices, tap.device); });
}

std::vector<Press> Controls::presses_in(const MenuEvent& event) const {
  std::vector<Press> presses;
  for (const KeyCode key : event.keys) {
    if (const std::optional<Press> press = meaning_of(key)) presses.push_back(*press);
  }
  if (!event.button) return presses;
  if (const std::optional<Press> press = meaning_of(*event.pad, *event.button))
    presses.push_back(*press);
  return presses;
}

bool Controls::has_press(const MenuEvent& event, Move move) const {
  return std::ranges::count(presses_in(event), move, &Press::move) > 0;
}

std::string Controls::label_of(Move move, Device device) const {
  if (device.is_pad()) {
    const auto place = std::ranges::find(kPadMoves, move) - kPadMoves.begin();
    return std::string{button_name(buttons_.buttons.at(place), pad_style_)};
  }
  return move == Move::pause ? "Escape" : labels_.of(keys_.keys.at(static_cast<std::size_t>(move)));
}

}  // namespace tutti
