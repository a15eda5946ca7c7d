#pragma once

#include "server/host/host_settings.hpp"
#include "server/host/records/ban_watch.hpp"
#include "server/records/data_folder.hpp"

// What a server takes from its data folder before it lets anyone in.
namespace tutti {

// Refuses a data folder on which a server would lack some of its bans, could not record new ones,
// or would pass for another server. The Error says how to mend it. It changes nothing.
Status check_before_serving(const HostSettings& settings);

struct OpenedDataFolder {
  std::optional<FolderLock> lock;
  KeyPair identity;
  KeyPair signer;
  KnownBans bans;
};

// Fails as `check_before_serving` does. The game's own server instead makes do with what is there.
Result<OpenedDataFolder> open_data_folder(const HostSettings& settings);

}  // namespace tutti
