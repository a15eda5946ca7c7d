#pragma once

#include <windows.h>

#include "shared/core/c_library.hpp"
#include "shared/system/detail/descriptor.hpp"

namespace tutti::os {

// What the Windows files of this module have in common.

// Null, where Windows would also give INVALID_HANDLE_VALUE.
using Handle = Owned<void, CloseHandle>;
inline Handle owned(HANDLE handle) {
  return Handle{handle == INVALID_HANDLE_VALUE ? nullptr : handle};
}

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

inline std::error_code last_fault() {
  return {static_cast<int>(::GetLastError()), std::system_category()};
}

// The standard library's paths hold UTF-16 here, and convert it from and to UTF-8.
inline std::string utf8_of(std::wstring_view text) { return std::filesystem::path{text}.string(); }
inline std::wstring utf16_of(std::string_view text) { return std::filesystem::path{text}.native(); }

// Others may go on reading, writing and renaming it. On failure, last_fault says why.
Handle open_file(const std::filesystem::path& file, DWORD access, DWORD disposition,
                 SECURITY_ATTRIBUTES* security = nullptr);
Descriptor descriptor_of(Handle handle);
HANDLE handle_of(int descriptor);
// With the reason that last_fault gives.
Error refused_to(std::string_view action, const std::filesystem::path& file);

// Windows drops a name's final dots and spaces, and reads a colon as a stream, so such a name could
// lead to another file than it seems to.
Status check_name(std::string_view action, const std::filesystem::path& file);

}  // namespace tutti::os
