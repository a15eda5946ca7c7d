#include "shared/system/utf16.hpp"
#include "shared/system/utf8_locale.hpp"
#include "shared/system/windows/win32.hpp"

namespace tutti {

std::string utf8_from_utf16(std::string bytes, std::endian order) {
  std::wstring units(bytes.size() / 2, L'\0');
  const std::size_t high = order == std::endian::big ? 0 : 1;
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] = static_cast<wchar_t>(static_cast<std::uint8_t>(bytes[2 * i + high]) << 8 |
                                    static_cast<std::uint8_t>(bytes[2 * i + 1 - high]));
  }
  std::size_t sound = 0;
  while (sound < units.size() && !IS_LOW_SURROGATE(units[sound])) {
    if (IS_HIGH_SURROGATE(units[sound]) && !IS_LOW_SURROGATE(units[sound + 1])) break;
    sound += IS_HIGH_SURROGATE(units[sound]) ? 2 : 1;
  }
  return os::utf8_of({units.data(), sound}) + (sound < units.size() ? "\xff" : "");
}

// The program's manifest has made the whole process's code page UTF-8.
Utf8Locale::Utf8Locale() : before_(nullptr) {}
Utf8Locale::~Utf8Locale() {}  // NOLINT(modernize-use-equals-default): Linux has work to do here.

}  // namespace tutti
