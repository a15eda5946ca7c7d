#include "client/input/key_bindings.hpp"

#include <algorithm>

#include <SFML/Window/Keyboard.hpp>

namespace tutti {
namespace {

using Keyboard = sf::Keyboard;

constexpr std::array<std::pair<int, std::string_view>, 23> kNamedKeys{{
    {Keyboard::Space, "Space"},
    {Keyboard::Tab, "Tab"},
    {Keyboard::Enter, "Enter"},
    {Keyboard::Backspace, "Backspace"},
    {Keyboard::Up, "Up"},
    {Keyboard::Down, "Down"},
    {Keyboard::Left, "Left"},
    {Keyboard::Right, "Right"},
    {Keyboard::LShift, "Left Shift"},
    {Keyboard::RShift, "Right Shift"},
    {Keyboard::LControl, "Left Ctrl"},
    {Keyboard::RControl, "Right Ctrl"},
    {Keyboard::LAlt, "Left Alt"},
    {Keyboard::RAlt, "Right Alt"},
    {Keyboard::Comma, ","},
    {Keyboard::Period, "."},
    {Keyboard::Semicolon, ";"},
    {Keyboard::Quote, "'"},
    {Keyboard::Slash, "/"},
    {Keyboard::Backslash, "\\"},
    {Keyboard::LBracket, "["},
    {Keyboard::RBracket, "]"},
    {Keyboard::Hyphen, "-"},
}};

}  // namespace

std::string key_name(KeyCode key) {
  const int code = key.value;
  if (code >= Keyboard::A && code <= Keyboard::Z)
    return {static_cast<char>('A' + code - Keyboard::A)};
  if (code >= Keyboard::Num0 && code <= Keyboard::Num9)
    return std::to_string(code - Keyboard::Num0);
  if (code >= Keyboard::Numpad0 && code <= Keyboard::Numpad9) {
    return "Keypad " + std::to_string(code - Keyboard::Numpad0);
  }
  for (const auto& [named, name] : kNamedKeys) {
    if (named == code) return std::string{name};
  }
  return {};
}

std::optional<KeyCode> find_key(std::string_view name) {
  for (int code = 0; code < Keyboard::KeyCount && !name.empty(); ++code) {
    if (key_name({code}) == name) return KeyCode{code};
  }
  return std::nullopt;
}

KeyBindings::KeyBindings()
    : keys{{{Keyboard::W}, {Keyboard::A}, {Keyboard::S}, {Keyboard::D}, {Keyboard::Space}}} {}

void KeyBindings::bind(std::size_t move, KeyCode key) {
  std::ranges::replace(keys, key, KeyCode{keys.at(move)});
  keys.at(move) = key;
}

}  // namespace tutti
