#include <cstdlib>

#include "client/app/profile.hpp"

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

Result<Profile> Profile::locate(const std::filesystem::path& folder) {
  if (!folder.empty()) return Profile{folder, folder / "cache", folder};
  const auto data_folder = xdg_folder("XDG_DATA_HOME", ".local/share");
  const auto cache_folder = xdg_folder("XDG_CACHE_HOME", ".cache");
  const auto config_folder = xdg_folder("XDG_CONFIG_HOME", ".config");
  if (data_folder && cache_folder)
    return Profile{*data_folder, *cache_folder, config_folder.value_or(*data_folder)};
  return Error{"HOME is not set, so name a folder for your key with --profile", ErrorKind::usage};
}

}  // namespace tutti
