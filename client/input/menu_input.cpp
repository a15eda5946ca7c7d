#include "client/input/menu_input.hpp"

#include <SFML/Window/Clipboard.hpp>
#include <SFML/Window/Event.hpp>

namespace tutti {
namespace {

constexpr float kTiltOn = 60;  // A stick's full tilt is 100.
constexpr float kTiltOff = 35;
constexpr float kFirstRepeatSeconds = 0.4F;
constexpr float kRepeatSeconds = 0.1F;

MenuAction action_of_key(const sf::Event::KeyEvent& key) {
  switch (key.code) {
    case sf::Keyboard::Up: return MenuAction::up;
    case sf::Keyboard::Down: return MenuAction::down;
    case sf::Keyboard::Left: return MenuAction::left;
    case sf::Keyboard::Right: return MenuAction::right;
    case sf::Keyboard::Tab: return key.shift ? MenuAction::previous : MenuAction::next;
    case sf::Keyboard::Enter: return MenuAction::confirm;
    case sf::Keyboard::Space: return MenuAction::select;
    case sf::Keyboard::Escape: return MenuAction::back;
    case sf::Keyboard::Backspace: return key.control ? MenuAction::erase_all : MenuAction::erase;
    case sf::Keyboard::Delete: return MenuAction::erase_ahead;
    case sf::Keyboard::Home: return MenuAction::home;
    case sf::Keyboard::End: return MenuAction::end;
    case sf::Keyboard::V: return key.control ? MenuAction::paste : MenuAction::none;
    case sf::Keyboard::Insert: return key.shift ? MenuAction::paste : MenuAction::none;
    default: return MenuAction::none;
  }
}

// As an Xbox pad numbers them.
MenuAction action_of_pad_button(unsigned button) {
  switch (button) {
    case 0: return MenuAction::select;
    case 1: return MenuAction::cancel;
    case 2: return MenuAction::erase;
    case 3: return MenuAction::paste;
    case 4: return MenuAction::previous;
    case 5: return MenuAction::next;
    case 6: return MenuAction::back;
    case 7: return MenuAction::confirm;
    default: return MenuAction::none;
  }
}

std::string utf8_of(const sf::String& text) {
  const auto bytes = text.toUtf8();
  return {bytes.begin(), bytes.end()};
}

}  // namespace

void MenuInput::handle(const sf::Event& event) {
  switch (event.type) {
    case sf::Event::KeyPressed: return press_key(event);
    case sf::Event::KeyReleased: held_keys_.erase(event.key.code); return;
    case sf::Event::TextEntered: return type(event.text.unicode);
    case sf::Event::MouseMoved:
      pointer_ = {static_cast<float>(event.mouseMove.x), static_cast<float>(event.mouseMove.y)};
      if (!waiting_.empty() && waiting_.back().action == MenuAction::point) waiting_.pop_back();
      return push({MenuAction::point});
    case sf::Event::MouseButtonPressed:
      pointer_ = {static_cast<float>(event.mouseButton.x), static_cast<float>(event.mouseButton.y)};
      return push(
          {event.mouseButton.button == sf::Mouse::Left ? MenuAction::click : MenuAction::paste});
    case sf::Event::MouseWheelScrolled:
      return push(
          {event.mouseWheelScroll.delta > 0 ? MenuAction::scroll_up : MenuAction::scroll_down});
    // Gamepads report even while another window has the focus.
    case sf::Event::JoystickButtonPressed:
      if (has_focus_) push({action_of_pad_button(event.joystickButton.button), true});
      return;
    case sf::Event::JoystickMoved: return tilt(event);
    case sf::Event::JoystickDisconnected: tilted_ = MenuAction::none; return;
    case sf::Event::LostFocus:
    case sf::Event::GainedFocus:
      has_focus_ = event.type == sf::Event::GainedFocus;
      held_keys_.clear();
      tilted_ = MenuAction::none;
      return;
    default: return;
  }
}

void MenuInput::push(MenuEvent event) {
  event.pixel = pointer_;
  if (waiting_.size() < kMaxWaiting) waiting_.push_back(std::move(event));
}

void MenuInput::press_key(const sf::Event& event) {
  const MenuAction action = action_of_key(event.key);
  const bool is_repeat = !held_keys_.insert(event.key.code).second;
  const bool may_repeat = action != MenuAction::confirm && action != MenuAction::select &&
                          action != MenuAction::back && action != MenuAction::none;
  // Repeats must not pile up behind slow frames, and go on after the key is let go.
  if (!is_repeat || (may_repeat && waiting_.empty())) push({action, false, {event.key.code}});
}

void MenuInput::type(std::uint32_t code_point) {
  if (code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0)) return;
  // A letter's key and its text make one event, and so does a run of letters.
  KeyCode key;
  if (!waiting_.empty() && waiting_.back().action == MenuAction::none) {
    key = waiting_.back().key;
    waiting_.pop_back();
  }
  if (waiting_.empty() || waiting_.back().action != MenuAction::text) {
    push({MenuAction::text, false, key});
  }
  waiting_.back().text += utf8_of(sf::String{code_point});
}

void MenuInput::tilt(const sf::Event& event) {
  const auto [pad, axis, position] = event.joystickMove;
  const bool is_across = axis == sf::Joystick::X || axis == sf::Joystick::PovX;
  if (!has_focus_ || !(is_across || axis == sf::Joystick::Y || axis == sf::Joystick::PovY)) return;
  if (axis == tilted_axis_ && std::abs(position) < kTiltOff) tilted_ = MenuAction::none;
  if (std::abs(position) < kTiltOn) return;
  const MenuAction across = position < 0 ? MenuAction::left : MenuAction::right;
  const MenuAction along = position < 0 ? MenuAction::up : MenuAction::down;
  const MenuAction action = is_across ? across : along;
  if (action == tilted_ || (tilted_ != MenuAction::none && axis != tilted_axis_)) return;
  tilted_ = action;
  tilted_axis_ = axis;
  repeats_in_ = kFirstRepeatSeconds;
  push({action, true});
}

MenuEvent MenuInput::take(float elapsed_seconds) {
  if (waiting_.empty()) {
    repeats_in_ -= elapsed_seconds;
    if (tilted_ == MenuAction::none || repeats_in_ > 0) return {.pixel = pointer_};
    repeats_in_ = kRepeatSeconds;
    push({tilted_, true});
  }
  MenuEvent event = std::move(waiting_.front());
  waiting_.pop_front();
  return event;
}

std::string clipboard_text() { return utf8_of(sf::Clipboard::getString()); }

void set_clipboard_text(std::string_view text) {
  sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end()));
}

}  // namespace tutti
