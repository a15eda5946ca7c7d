#include <array>
#include <cwchar>
#include <utility>

#include "shared/system/windows/win32.hpp"

// GCC 12 turns a path into UTF-8, but makes one from text through mbrtowc, and the C library that
// every Windows has knows no UTF-8. So the linker sends those calls here. A letter that takes two
// units is given in two calls, with the second unit waiting in `state`.
// NOLINTNEXTLINE(readability-identifier-naming): the linker sets the name.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* text, std::size_t size,
                                      std::mbstate_t* state) {
  if (*state != 0) {
    *unit = static_cast<wchar_t>(std::exchange(*state, 0));
    return 1;
  }
  constexpr int kLongestLetter = 4;
  for (int length = 1; length <= kLongestLetter && std::cmp_less_equal(length, size); ++length) {
    std::array<wchar_t, 2> units{};
    if (::MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, length, units.data(), 2) == 0)
      continue;
    *unit = units[0];
    *state = units[1];
    return units[1] == 0 ? length : length - 1;
  }
  *unit = L'\uFFFD';
  return 1;
}
