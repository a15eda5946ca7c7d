#include "client/render/display.hpp"

#include <windows.h>

namespace tutti {

Status check_display() {
  const PIXELFORMATDESCRIPTOR wanted{
      .nSize = sizeof wanted,
      .nVersion = 1,
      .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
      .iPixelType = PFD_TYPE_RGBA,
      .cColorBits = 24};
  const HDC screen = ::GetDC(nullptr);
  const bool has_opengl = ::ChoosePixelFormat(screen, &wanted) != 0;
  ::ReleaseDC(nullptr, screen);
  if (!has_opengl)
    return Error{"this screen has no OpenGL: install the driver of your graphics card"};
  return Ok{};
}

float display_scale() { return static_cast<float>(::GetDpiForSystem()) / USER_DEFAULT_SCREEN_DPI; }

void show_program_icon(sf::WindowHandle window) {
  const auto icon =
      reinterpret_cast<LPARAM>(::LoadIconW(::GetModuleHandleW(nullptr), MAKEINTRESOURCEW(1)));
  for (const WPARAM size : {ICON_SMALL, ICON_BIG}) ::SendMessageW(window, WM_SETICON, size, icon);
}

}  // namespace tutti
