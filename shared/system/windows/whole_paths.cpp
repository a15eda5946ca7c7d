#include "shared/system/whole_paths.hpp"

#include "shared/system/windows/win32.hpp"

namespace tutti {
namespace {

constexpr DWORD kLongestPath = 32'768;

}  // namespace

std::filesystem::path absolute_path(const std::filesystem::path& path) {
  std::wstring whole(kLongestPath, L'\0');
  whole.resize(::GetFullPathNameW(path.c_str(), kLongestPath, whole.data(), nullptr));
  return whole.empty() ? path : std::filesystem::path{whole};
}

// It also gives each name the spelling that the disk has.
std::filesystem::path real_path(const std::filesystem::path& path) {
  const std::filesystem::path whole = absolute_path(path);
  const os::Handle opened = os::open_file(whole, 0, OPEN_EXISTING);
  std::wstring real(kLongestPath, L'\0');
  real.resize(opened ? ::GetFinalPathNameByHandleW(opened.get(), real.data(), kLongestPath, 0) : 0);
  if (real.empty()) {
    return whole.has_filename() && whole.parent_path().has_relative_path()
               ? real_path(whole.parent_path()) / whole.filename()
               : whole;
  }
  // The standard library does not know these prefixes.
  if (real.starts_with(LR"(\\?\UNC\)")) return real.replace(0, 7, L"\\");
  return real.starts_with(LR"(\\?\)") ? real.substr(4) : real;
}

}  // namespace tutti
