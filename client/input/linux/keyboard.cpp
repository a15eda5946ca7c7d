#include "client/input/keyboard.hpp"

#include <array>
#include <cctype>

#include <SFML/Window/Keyboard.hpp>
#include <X11/XKBlib.h>
#include <X11/keysym.h>

namespace tutti {
namespace {

// Every X server numbers the rows of the typewriter keys alike, from these codes on.
constexpr std::array<std::pair<unsigned, std::string_view>, 4> kKeyRows{
    {{10, "1234567890-="}, {24, "QWERTYUIOP[]"}, {38, "ASDFGHJKL;'"}, {51, "\\ZXCVBNM,./"}}};
constexpr unsigned kCodeOfA = 38;

// No layout moves these, so what they type tells which they are.
constexpr std::array<std::pair<KeySym, sf::Keyboard::Key>, 14> kSteadyKeys{
    {{XK_space, sf::Keyboard::Space},
     {XK_Tab, sf::Keyboard::Tab},
     {XK_Return, sf::Keyboard::Enter},
     {XK_BackSpace, sf::Keyboard::Backspace},
     {XK_Up, sf::Keyboard::Up},
     {XK_Down, sf::Keyboard::Down},
     {XK_Left, sf::Keyboard::Left},
     {XK_Right, sf::Keyboard::Right},
     {XK_Shift_L, sf::Keyboard::LShift},
     {XK_Shift_R, sf::Keyboard::RShift},
     {XK_Control_L, sf::Keyboard::LControl},
     {XK_Control_R, sf::Keyboard::RControl},
     {XK_Alt_L, sf::Keyboard::LAlt},
     {XK_Alt_R, sf::Keyboard::RAlt}}};

bool is_latin_letter(KeySym symbol) { return symbol >= XK_a && symbol <= XK_z; }

}  // namespace

struct Keyboard::Connection {
  [[nodiscard]] KeySym symbol(unsigned code, int group = 0, int level = 0) const {
    return XkbKeycodeToKeysym(display.get(), static_cast<::KeyCode>(code), group, level);
  }

  [[nodiscard]] KeyCode place_of(unsigned code) const {
    for (const auto& [first, names] : kKeyRows) {
      if (code - first < names.size())
        return find_key(names.substr(code - first, 1)).value_or(KeyCode{});
    }
    for (const auto& [known, key] : kSteadyKeys) {
      if (symbol(code) == known) return {key};
    }
    const KeySym with_num_lock = symbol(code, 0, 1);
    if (with_num_lock < XK_KP_0 || with_num_lock > XK_KP_9) return {};
    return {sf::Keyboard::Numpad0 + static_cast<int>(with_num_lock - XK_KP_0)};
  }

  std::unique_ptr<Display, int (*)(Display*)> display{XOpenDisplay(nullptr), XCloseDisplay};
};

// Any number of clients may listen to a window's keys, so this has a connection of its own.
Keyboard::Keyboard(sf::WindowHandle window) : connection_(std::make_unique<Connection>()) {
  Display* display = connection_->display.get();
  if (display == nullptr) throw std::runtime_error("the display takes no further connection");
  XkbSetDetectableAutoRepeat(display, True, nullptr);
  XSelectInput(display, window, KeyPressMask | KeyReleaseMask);
  XSync(display, False);
}

Keyboard::~Keyboard() = default;

std::vector<KeyEvent> Keyboard::poll() {
  Display* display = connection_->display.get();
  XSync(display, False);
  std::vector<KeyEvent> keys;
  for (XEvent event; XPending(display) > 0;) {
    XNextEvent(display, &event);
    if (event.type == MappingNotify) XRefreshKeyboardMapping(&event.xmapping);
    if (event.type != KeyPress && event.type != KeyRelease) continue;
    const int group = XkbGroupForCoreState(event.xkey.state);
    keys.push_back({connection_->place_of(event.xkey.keycode), event.type == KeyPress,
                    is_latin_letter(connection_->symbol(kCodeOfA, group))});
  }
  return keys;
}

// A keyboard for another script also bears the US letters, so those serve for it.
KeyLabels Keyboard::labels() const {
  KeyLabels labels;
  if (!is_latin_letter(connection_->symbol(kCodeOfA))) return labels;
  for (const auto& [first, names] : kKeyRows) {
    for (unsigned code = first; code < first + names.size(); ++code) {
      const KeySym symbol = connection_->symbol(code);
      const bool is_digit_key = std::isdigit(names[code - first]) != 0;
      if (symbol > XK_space && symbol <= XK_asciitilde && !is_digit_key)
        labels.printed[connection_->place_of(code)] = {
            static_cast<char>(std::toupper(static_cast<int>(symbol)))};
    }
  }
  return labels;
}

}  // namespace tutti
