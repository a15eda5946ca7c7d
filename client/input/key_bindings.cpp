#include "client/input/key_bindings.hpp"

#include <algorithm>

#include <SFML/Window/Keyboard.hpp>

namespace tutti {
namespace {

using Keys = sf::Keyboard;

constexpr std::array<std::pair<int, std::string_view>, 23> kNamedKeys{{
    {Keys::Space, "Space"},
    {Keys::Tab, "Tab"},
    {Keys::Enter, "Enter"},
    {Keys::Backspace, "Backspace"},
    {Keys::Up, "Up"},
    {Keys::Down, "Down"},
    {Keys::Left, "Left"},
    {Keys::Right, "Right"},
    {Keys::LShift, "Left Shift"},
    {Keys::RShift, "Right Shift"},
    {Keys::LControl, "Left Ctrl"},
    {Keys::RControl, "Right Ctrl"},
    {Keys::LAlt, "Left Alt"},
    {Keys::RAlt, "Right Alt"},
    {Keys::Comma, ","},
    {Keys::Period, "."},
    {Keys::Semicolon, ";"},
    {Keys::Quote, "'"},
    {Keys::Slash, "/"},
    {Keys::Backslash, "\\"},
    {Keys::LBracket, "["},
    {Keys::RBracket, "]"},
    {Keys::Hyphen, "-"},
}};

}  // namespace

std::string key_name(KeyCode key) {
  const int code = key.value;
  if (code >= Keys::A && code <= Keys::Z) return {static_cast<char>('A' + code - Keys::A)};
  if (code >= Keys::Num0 && code <= Keys::Num9) return std::to_string(code - Keys::Num0);
  if (code >= Keys::Numpad0 && code <= Keys::Numpad9) {
    return "Keypad " + std::to_string(code - Keys::Numpad0);
  }
  for (const auto& [named, name] : kNamedKeys) {
    if (named == code) return std::string{name};
  }
  return {};
}

std::optional<KeyCode> find_key(std::string_view name) {
  for (int code = 0; code < Keys::KeyCount && !name.empty(); ++code) {
    if (key_name({code}) == name) return KeyCode{code};
  }
  return std::nullopt;
}

std::string KeyLabels::of(KeyCode key) const {
  const auto found = printed.find(key);
  return found != printed.end() ? found->second : key_name(key);
}

KeyCode KeyLabels::place_of_letter(KeyCode key) const {
  for (const auto& [place, label] : printed) {
    if (label == key_name(key) && place != KeyCode{}) return place;
  }
  return key;
}

bool PadBindings::can_bind(PadButton button) {
  return button != PadButton::guide && (button < PadButton::up || button > PadButton::right);
}

void PadBindings::bind(std::size_t move, PadButton button) {
  std::ranges::replace(buttons, button, PadButton{buttons.at(move)});
  buttons.at(move) = button;
}

KeyBindings::KeyBindings()
    : keys{{{Keys::W}, {Keys::A}, {Keys::S}, {Keys::D}, {Keys::Space}, {Keys::R}}} {}

void KeyBindings::bind(std::size_t move, KeyCode key) {
  std::ranges::replace(keys, key, KeyCode{keys.at(move)});
  keys.at(move) = key;
}

}  // namespace tutti
