#include "client/input/keyboard.hpp"

#include <array>
#include <cctype>

#include <SFML/Window/Keyboard.hpp>
#include <X11/XKBlib.h>
#include <X11/keysym.h>

#include "client/input/detail/key_rows.hpp"

namespace tutti {
namespace {

// An X server's codes are the keyboard's scan codes, from this one on.
constexpr unsigned kFirstCode = 8;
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
    if (const std::optional<KeyCode> place = place_in_rows(code - kFirstCode)) return *place;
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
  if (!is_latin_letter(connection_->symbol(kCodeOfA))) return {};
  return labels_of_rows([&](unsigned code) { return connection_->symbol(code + kFirstCode); });
}

}  // namespace tutti
