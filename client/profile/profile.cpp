#include "client/profile/profile.hpp"

#include "shared/system/environment.hpp"

namespace tutti {

Result<Profile> Profile::locate(const std::filesystem::path& folder) {
  if (!folder.empty()) return Profile{folder, folder / "cache", folder};
  if (const auto usual = user_folders()) return Profile{usual->data, usual->cache, usual->config};
  return Error{"HOME is not set, so name a folder for your key with --profile", ErrorKind::usage};
}

}  // namespace tutti
