#include "client/input/interruptions.hpp"

#include <utility>

#include <windows.h>
// It needs the one above.
#include <imm.h>

namespace tutti {
namespace {

// Turns off the shortcut to an aid such as Sticky Keys while it lives, unless the aid is in use.
template <typename Aid, UINT kGet, UINT kSet>
class WithoutShortcut {
 public:
  WithoutShortcut() {
    static_assert(SKF_STICKYKEYSON == FKF_FILTERKEYSON && SKF_HOTKEYACTIVE == FKF_HOTKEYACTIVE);
    if (!::SystemParametersInfoW(kGet, sizeof usual_, &usual_, 0) ||
        (usual_.dwFlags & SKF_STICKYKEYSON) != 0)
      return;
    Aid without = usual_;
    without.dwFlags &= ~SKF_HOTKEYACTIVE;
    is_changed_ = ::SystemParametersInfoW(kSet, sizeof without, &without, 0);
  }
  WithoutShortcut(const WithoutShortcut&) = delete;
  WithoutShortcut& operator=(const WithoutShortcut&) = delete;
  ~WithoutShortcut() {
    if (is_changed_) ::SystemParametersInfoW(kSet, sizeof usual_, &usual_, 0);
  }

 private:
  Aid usual_{sizeof(Aid)};
  bool is_changed_ = false;
};

struct WithoutShiftShortcuts {
  WithoutShortcut<STICKYKEYS, SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS> five_taps;
  WithoutShortcut<FILTERKEYS, SPI_GETFILTERKEYS, SPI_SETFILTERKEYS> long_press;
};

}  // namespace

struct Interruptions::State {
  static constexpr const wchar_t* kProperty = L"tutti interruptions";
  static constexpr UINT_PTR kTimer = 1;

  static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM what, LPARAM facts) {
    const auto& self = *static_cast<State*>(::GetPropW(window, kProperty));
    if (message == WM_ENTERSIZEMOVE || message == WM_ENTERMENULOOP)
      ::SetTimer(window, kTimer, USER_TIMER_MINIMUM, nullptr);
    if (message == WM_EXITSIZEMOVE || message == WM_EXITMENULOOP) ::KillTimer(window, kTimer);
    if (message == WM_TIMER && what == kTimer) self.keep_going();
    return ::CallWindowProcW(self.next, window, message, what, facts);
  }

  HWND window = nullptr;
  std::function<void()> keep_going;
  WNDPROC next = nullptr;
  std::unique_ptr<WithoutShiftShortcuts> steering;
};

Interruptions::Interruptions(sf::WindowHandle window, std::function<void()> keep_going)
    : state_(std::make_unique<State>(State{window, std::move(keep_going)})) {
  ::SetPropW(window, State::kProperty, state_.get());
  state_->next = reinterpret_cast<WNDPROC>(
      ::SetWindowLongPtrW(window, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(&State::on_message)));
}

Interruptions::~Interruptions() {
  ::SetWindowLongPtrW(state_->window, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(state_->next));
  ::RemovePropW(state_->window, State::kProperty);
}

void Interruptions::set_steering(bool is_steering) {
  if (is_steering == (state_->steering != nullptr)) return;
  state_->steering = is_steering ? std::make_unique<WithoutShiftShortcuts>() : nullptr;
  ::ImmAssociateContextEx(state_->window, nullptr, is_steering ? 0 : IACE_DEFAULT);
}

}  // namespace tutti
