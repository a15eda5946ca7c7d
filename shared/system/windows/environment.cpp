#include "shared/system/environment.hpp"

#include <io.h>
#include <psapi.h>
#include <shlobj.h>

#include "shared/system/descriptor_limit.hpp"
#include "shared/system/thread_priority.hpp"
#include "shared/system/windows/win32.hpp"

namespace tutti {
namespace {

std::optional<std::filesystem::path> known_folder(const KNOWNFOLDERID& id) {
  wchar_t* path = nullptr;
  const HRESULT found = ::SHGetKnownFolderPath(id, 0, nullptr, &path);
  const Owned<wchar_t, CoTaskMemFree> owned{path};
  return SUCCEEDED(found) ? std::optional<std::filesystem::path>{path} : std::nullopt;
}

}  // namespace

std::optional<UserFolders> user_folders() {
  const auto roaming = known_folder(FOLDERID_RoamingAppData);
  const auto local = known_folder(FOLDERID_LocalAppData);
  if (!roaming || !local) return std::nullopt;
  return UserFolders{*roaming / "Tutti", *local / "Tutti", *roaming / "Tutti"};
}

std::optional<std::filesystem::path> home_folder_of(const std::string& user) {
  return user.empty() || user == user_name() ? known_folder(FOLDERID_Profile) : std::nullopt;
}

std::filesystem::path system_fonts_folder() { return known_folder(FOLDERID_Fonts).value_or("."); }

std::string user_name() {
  std::array<wchar_t, 257> name{};
  DWORD size = name.size();
  return ::GetUserNameW(name.data(), &size) ? os::utf8_of(name.data()) : "someone";
}

std::filesystem::path program_folder() {
  std::wstring file(32'768, L'\0');
  file.resize(::GetModuleFileNameW(nullptr, file.data(), static_cast<DWORD>(file.size())));
  return std::filesystem::path{file}.parent_path();
}

std::filesystem::path shipped_folder() { return program_folder(); }

std::size_t resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  ::GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof counters);
  return counters.WorkingSetSize;
}

std::vector<std::string> environment_variables() {
  const Owned<wchar_t, FreeEnvironmentStringsW> block{::GetEnvironmentStringsW()};
  std::vector<std::string> variables;
  for (const wchar_t* entry = block.get(); *entry != L'\0'; entry += std::wcslen(entry) + 1)
    variables.push_back(os::utf8_of(entry));
  return variables;
}

bool errors_go_to_a_terminal() {
  DWORD mode = 0;
  return ::GetConsoleMode(::GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

// Windows has no limit of its own on sockets, but for the ports of one address.
std::size_t raise_descriptor_limit() { return 16'384; }

void wake_promptly() { ::SetThreadPriority(::GetCurrentThread(), THREAD_PRIORITY_ABOVE_NORMAL); }
void give_way_to_ticks() {
  ::SetThreadPriority(::GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

}  // namespace tutti
