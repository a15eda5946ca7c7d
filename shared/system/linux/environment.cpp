#include "shared/system/environment.hpp"

#include <array>
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

namespace tutti {
namespace {

// The XDG rules count a relative path as unset.
std::optional<std::filesystem::path> absolute_path_in(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || *value != '/') return std::nullopt;
  return value;
}

std::optional<std::filesystem::path> xdg_folder(const char* variable, const char* under_home) {
  if (const auto folder = absolute_path_in(variable)) return *folder / "tutti";
  if (const auto home = absolute_path_in("HOME")) return *home / under_home / "tutti";
  return std::nullopt;
}

}  // namespace

std::optional<UserFolders> user_folders() {
  const auto data = xdg_folder("XDG_DATA_HOME", ".local/share");
  const auto cache = xdg_folder("XDG_CACHE_HOME", ".cache");
  if (!data || !cache) return std::nullopt;
  return UserFolders{*data, *cache, xdg_folder("XDG_CONFIG_HOME", ".config").value_or(*data)};
}

std::optional<std::filesystem::path> home_folder_of(const std::string& user) {
  const char* own = std::getenv("HOME");
  if (user.empty() && own != nullptr && *own == '/') return own;
  passwd account{};
  passwd* found = nullptr;
  std::array<char, 16'384> texts{};
  if (user.empty()) {
    ::getpwuid_r(::getuid(), &account, texts.data(), texts.size(), &found);
  } else {
    ::getpwnam_r(user.c_str(), &account, texts.data(), texts.size(), &found);
  }
  if (found == nullptr || *account.pw_dir != '/') return std::nullopt;
  return account.pw_dir;
}

std::filesystem::path system_fonts_folder() { return "/usr/share/fonts"; }

std::string user_name() {
  if (const char* name = std::getenv("SUDO_USER"); name != nullptr && *name != '\0') return name;
  const passwd* account = ::getpwuid(::getuid());
  return account != nullptr ? account->pw_name : fmt::format("uid {}", ::getuid());
}

std::size_t resident_bytes() {
  std::size_t all_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream{"/proc/self/statm"} >> all_pages >> resident_pages;
  return resident_pages * ::sysconf(_SC_PAGESIZE);
}

std::filesystem::path program_folder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

std::filesystem::path shipped_folder() { return program_folder().parent_path() / "share/tutti"; }

std::vector<std::string> environment_variables() {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) variables.emplace_back(*entry);
  return variables;
}

bool errors_go_to_a_terminal() { return ::isatty(STDERR_FILENO) != 0; }

}  // namespace tutti
