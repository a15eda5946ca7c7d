#include "client/input/keyboard.hpp"

#include <algorithm>
#include <utility>

#include <SFML/Window/Keyboard.hpp>
#include <windows.h>

#include "client/input/detail/key_rows.hpp"

namespace tutti {
namespace {

// No layout moves these, so their virtual keys tell which they are.
KeyCode steady_place_of(WPARAM key, unsigned scan_code, bool is_extended) {
  constexpr unsigned kRightShift = 54;
  using Keys = sf::Keyboard;
  switch (key) {
    case VK_SPACE: return {Keys::Space};
    case VK_TAB: return {Keys::Tab};
    case VK_RETURN: return {Keys::Enter};
    case VK_BACK: return {Keys::Backspace};
    case VK_UP: return {Keys::Up};
    case VK_DOWN: return {Keys::Down};
    case VK_LEFT: return {Keys::Left};
    case VK_RIGHT: return {Keys::Right};
    case VK_SHIFT: return {scan_code == kRightShift ? Keys::RShift : Keys::LShift};
    case VK_CONTROL: return {is_extended ? Keys::RControl : Keys::LControl};
    case VK_MENU: return {is_extended ? Keys::RAlt : Keys::LAlt};
    default: return {};
  }
}

KeyCode place_of(WPARAM key, LPARAM facts) {
  constexpr std::array<unsigned, 10> kNumpadDigits{82, 79, 80, 81, 75, 76, 77, 71, 72, 73};
  const unsigned scan_code = LOBYTE(HIWORD(facts));
  const bool is_extended = (HIWORD(facts) & KF_EXTENDED) != 0;
  if (!is_extended) {
    if (const std::optional<KeyCode> place = place_in_rows(scan_code)) return *place;
    if (const auto* digit = std::ranges::find(kNumpadDigits, scan_code);
        digit != kNumpadDigits.end())
      return {sf::Keyboard::Numpad0 + static_cast<int>(digit - kNumpadDigits.begin())};
  }
  return steady_place_of(key, scan_code, is_extended);
}

}  // namespace

// It sees the window's messages before SFML does.
struct Keyboard::Connection {
  static constexpr const wchar_t* kProperty = L"tutti keyboard";

  static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM key, LPARAM facts) {
    auto& self = *static_cast<Connection*>(::GetPropW(window, kProperty));
    const bool is_down = message == WM_KEYDOWN || message == WM_SYSKEYDOWN;
    // Virtual keys are Latin letters under every layout.
    if (is_down || message == WM_KEYUP || message == WM_SYSKEYUP)
      self.keys.push_back({place_of(key, facts), is_down});
    return ::CallWindowProcW(self.next, window, message, key, facts);
  }

  HWND window = nullptr;
  WNDPROC next = nullptr;
  std::vector<KeyEvent> keys;
};

Keyboard::Keyboard(sf::WindowHandle window) : connection_(std::make_unique<Connection>()) {
  connection_->window = window;
  ::SetPropW(window, Connection::kProperty, connection_.get());
  connection_->next = reinterpret_cast<WNDPROC>(::SetWindowLongPtrW(
      window, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(&Connection::on_message)));
}

Keyboard::~Keyboard() {
  ::SetWindowLongPtrW(connection_->window, GWLP_WNDPROC,
                      reinterpret_cast<LONG_PTR>(connection_->next));
  ::RemovePropW(connection_->window, Connection::kProperty);
}

std::vector<KeyEvent> Keyboard::poll() { return std::exchange(connection_->keys, {}); }

KeyLabels Keyboard::labels() const {
  return labels_of_rows([](unsigned code) {
    return LOWORD(::MapVirtualKeyW(::MapVirtualKeyW(code, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR));
  });
}

}  // namespace tutti
