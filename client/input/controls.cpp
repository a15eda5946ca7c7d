#include "client/input/controls.hpp"

#include <algorithm>

#include <SFML/Window/Event.hpp>

#include "client/input/stick.hpp"

namespace tutti {
namespace {

constexpr int kDashButtons = 6;  // The face buttons and the shoulders.
constexpr float kAxisRange = 100;

Vec2 pixel_at(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

}  // namespace

std::optional<Controls::Intent> Controls::intent_of(Button button) const {
  const auto [device, code] = button;
  if (device == Device::gamepad) {
    return code < kDashButtons ? std::optional{Intent::dash} : std::nullopt;
  }
  if (device == Device::mouse) {
    return code == sf::Mouse::Right ? Intent::dash_to_cursor : Intent::follow_cursor;
  }
  const auto bound = std::ranges::find(bindings_.keys, KeyCode{code});
  if (bound != bindings_.keys.end()) return static_cast<Intent>(bound - bindings_.keys.begin());
  switch (code) {
    case sf::Keyboard::Left: return Intent::left;
    case sf::Keyboard::Right: return Intent::right;
    case sf::Keyboard::Up: return Intent::up;
    case sf::Keyboard::Down: return Intent::down;
    default: return std::nullopt;
  }
}

void Controls::handle(const sf::Event& event) {
  switch (event.type) {
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased:
      return set_button({Device::keyboard, event.key.code}, event.type == sf::Event::KeyPressed);
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
      cursor_pixel_ = pixel_at(event.mouseButton.x, event.mouseButton.y);
      return set_button({Device::mouse, event.mouseButton.button},
                        event.type == sf::Event::MouseButtonPressed);
    case sf::Event::MouseMoved:
      cursor_pixel_ = pixel_at(event.mouseMove.x, event.mouseMove.y);
      return;
    // Gamepads report even while another window has the focus.
    case sf::Event::JoystickButtonPressed:
    case sf::Event::JoystickButtonReleased:
      return set_button({Device::gamepad, static_cast<int>(event.joystickButton.button)},
                        has_focus_ && event.type == sf::Event::JoystickButtonPressed);
    case sf::Event::JoystickMoved: return move_axis(event);
    case sf::Event::JoystickDisconnected: return release_gamepads();
    // Releases go to the other window, so nothing may stay held.
    case sf::Event::LostFocus:
      release_gamepads();
      held_.clear();
      tapped_.clear();
      [[fallthrough]];
    case sf::Event::GainedFocus: has_focus_ = event.type == sf::Event::GainedFocus; return;
    default: return;
  }
}

void Controls::set_button(Button button, bool is_down) {
  const std::optional<Intent> intent = intent_of(button);
  if (intent && is_down) {
    const bool is_new = held_.emplace(button, *intent).second;  // A held key repeats.
    if (is_new) tapped_.insert(*intent);
    uses_gamepad_ = button.first == Device::gamepad;
  } else {
    held_.erase(button);
  }
}

void Controls::move_axis(const sf::Event& event) {
  if (!has_focus_) return;
  const float position = event.joystickMove.position / kAxisRange;
  switch (event.joystickMove.axis) {
    case sf::Joystick::X: stick_.x = position; break;
    case sf::Joystick::Y: stick_.y = -position; break;
    case sf::Joystick::PovX: pad_.x = std::round(position); break;
    case sf::Joystick::PovY: pad_.y = -std::round(position); break;
    default: return;
  }
  steady_stick_ = steadied_stick(stick_, steady_stick_);
  if (steady_stick_ != Vec2{} || pad_ != Vec2{}) uses_gamepad_ = true;
}

void Controls::release_gamepads() {
  stick_ = steady_stick_ = pad_ = {};
  std::erase_if(held_, [](const auto& entry) { return entry.first.first == Device::gamepad; });
}

bool Controls::wants(Intent intent) const {
  return tapped_.contains(intent) ||
         std::ranges::any_of(held_, [intent](const auto& entry) { return entry.second == intent; });
}

Input Controls::input(const ToViewPoint& to_view_point) const {
  const auto axis = [this](Intent less, Intent more) {
    return (wants(more) ? 1.0F : 0.0F) - (wants(less) ? 1.0F : 0.0F);
  };
  const bool dash = wants(Intent::dash) || wants(Intent::dash_to_cursor);
  const Vec2 keys{axis(Intent::left, Intent::right), axis(Intent::down, Intent::up)};
  for (const Vec2 direction : {keys, pad_, steady_stick_}) {
    if (direction != Vec2{}) return Input::moving(direction, dash);
  }
  if (wants(Intent::follow_cursor) || wants(Intent::dash_to_cursor)) {
    return Input::pointing(to_view_point(cursor_pixel_), dash);
  }
  return Input::moving({}, dash);
}

}  // namespace tutti
