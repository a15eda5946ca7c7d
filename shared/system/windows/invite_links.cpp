#include "shared/system/invite_links.hpp"

#include "shared/system/environment.hpp"
#include "shared/system/windows/win32.hpp"

namespace tutti {

Status register_invite_links() {
  struct Entry {
    const wchar_t* key;
    const wchar_t* name;
    std::wstring value;
  };
  const std::wstring program = L'"' + (program_folder() / "tutti.exe").native() + L'"';
  for (const auto& [key, name, value] :
       {Entry{L"", nullptr, L"URL:Tutti invite"}, Entry{L"", L"URL Protocol", L""},
        Entry{L"\\DefaultIcon", nullptr, program + L",0"},
        Entry{L"\\shell\\open\\command", nullptr, program + L" join \"%1\""}}) {
    const LSTATUS fault = ::RegSetKeyValueW(
        HKEY_CURRENT_USER, (L"Software\\Classes\\tutti" + std::wstring{key}).c_str(), name, REG_SZ,
        value.c_str(), static_cast<DWORD>((value.size() + 1) * sizeof(wchar_t)));
    if (fault != ERROR_SUCCESS)
      return Error{"cannot write to the registry: " + std::system_category().message(fault)};
  }
  return Ok{};
}

}  // namespace tutti
