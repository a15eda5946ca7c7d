#include "client/input/menu_input.hpp"

#include <SFML/Window/Clipboard.hpp>
#include <SFML/Window/Event.hpp>

namespace tutti {
namespace {

constexpr float kTiltOn = 0.6F;
constexpr float kTiltOff = 0.35F;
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
    case sf::Keyboard::A: return key.control ? MenuAction::select_all : MenuAction::none;
    case sf::Keyboard::Insert: return key.shift ? MenuAction::paste : MenuAction::none;
    default: return MenuAction::none;
  }
}

MenuAction action_of_pad_button(PadButton button) {
  switch (button) {
    case PadButton::a: return MenuAction::select;
    case PadButton::b: return MenuAction::cancel;
    case PadButton::x: return MenuAction::erase;
    case PadButton::y: return MenuAction::paste;
    case PadButton::left_shoulder: return MenuAction::previous;
    case PadButton::right_shoulder: return MenuAction::next;
    case PadButton::back: return MenuAction::back;
    case PadButton::start: return MenuAction::confirm;
    case PadButton::up: return MenuAction::up;
    case PadButton::down: return MenuAction::down;
    case PadButton::left: return MenuAction::left;
    case PadButton::right: return MenuAction::right;
    default: return MenuAction::none;
  }
}

std::string utf8_of(const sf::String& text) {
  const auto bytes = text.toUtf8();
  return {bytes.begin(), bytes.end()};
}

}  // namespace

void MenuInput::handle(const sf::Event& event, KeyCode place) {
  switch (event.type) {
    case sf::Event::KeyPressed: return press_key(event, place);
    case sf::Event::KeyReleased:
      std::erase_if(held_keys_, [&](const auto& key) {
        return key.first == place || key.second == event.key.code;
      });
      return;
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
    case sf::Event::LostFocus:
    case sf::Event::GainedFocus:
      has_focus_ = event.type == sf::Event::GainedFocus;
      held_keys_.clear();
      held_direction_.reset();
      return;
    default: return;
  }
}

void MenuInput::handle(const PadEvent& event) {
  if (!has_focus_) return;  // Gamepads report even while another window has it.
  if (event.kind == PadEvent::Kind::pressed) return press_button(event);
  if (event.kind == PadEvent::Kind::tilted) return tilt(event);
  const bool ends_hold =
      held_direction_ && held_direction_->pad == event.device() &&
      (event.kind == PadEvent::Kind::unplugged || held_direction_->button == event.button);
  if (ends_hold) held_direction_.reset();
}

void MenuInput::push(MenuEvent event) {
  event.pixel = pointer_;
  event.pad_style = pad_style_;
  if (waiting_.size() < kMaxWaiting) waiting_.push_back(std::move(event));
}

void MenuInput::press_key(const sf::Event& event, KeyCode place) {
  const MenuAction action = action_of_key(event.key);
  const bool is_repeat = !held_keys_.emplace(place, event.key.code).second;
  const bool may_repeat = action != MenuAction::confirm && action != MenuAction::select &&
                          action != MenuAction::back && action != MenuAction::none;
  // Repeats must not pile up behind slow frames, and go on after the key is let go.
  if (!is_repeat || (may_repeat && waiting_.empty())) push({action, {place}});
}

void MenuInput::type(std::uint32_t code_point) {
  if (code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0)) return;
  // A letter's key and its text make one event, and so does a run of letters.
  std::vector<KeyCode> keys;
  if (!waiting_.empty() && waiting_.back().action == MenuAction::none && !waiting_.back().pad) {
    keys = std::move(waiting_.back().keys);
    waiting_.pop_back();
  }
  if (waiting_.empty() || waiting_.back().action != MenuAction::text) push({MenuAction::text});
  MenuEvent& run = waiting_.back();
  run.keys.insert(run.keys.end(), keys.begin(), keys.end());
  run.text += utf8_of(sf::String{code_point});
}

void MenuInput::press_button(const PadEvent& event) {
  pad_style_ = event.style;
  const MenuAction action = action_of_pad_button(event.button);
  if (event.button >= PadButton::up && event.button <= PadButton::right) return hold(action, event);
  push({.action = action, .pad = event.device(), .button = event.button});
}

void MenuInput::tilt(const PadEvent& event) {
  const Vec2 stick = event.stick;
  const float reach = max_of(std::abs(stick.x), std::abs(stick.y));
  const MenuAction across = stick.x < 0 ? MenuAction::left : MenuAction::right;
  const MenuAction along = stick.y > 0 ? MenuAction::up : MenuAction::down;
  if (held_direction_) {
    if (held_direction_->pad != event.device() || held_direction_->button) return;
    // A direction holds until its own axis has let go, so that a diagonal does not flicker.
    const MenuAction held = held_direction_->action;
    if ((held == across && std::abs(stick.x) >= kTiltOff) ||
        (held == along && std::abs(stick.y) >= kTiltOff))
      return;
    held_direction_.reset();
  }
  if (reach >= kTiltOn) hold(std::abs(stick.x) == reach ? across : along, event);
}

void MenuInput::hold(MenuAction direction, const PadEvent& event) {
  held_direction_ = MenuEvent{.action = direction, .pad = event.device()};
  if (event.kind == PadEvent::Kind::pressed) held_direction_->button = event.button;
  repeats_in_ = kFirstRepeatSeconds;
  push(*held_direction_);
}

MenuEvent MenuInput::take(float elapsed_seconds) {
  if (waiting_.empty()) {
    repeats_in_ -= elapsed_seconds;
    if (!held_direction_ || repeats_in_ > 0) return {.pad_style = pad_style_, .pixel = pointer_};
    repeats_in_ = kRepeatSeconds;
    push(*held_direction_);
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
