#pragma once

#include "server/host/host_settings.hpp"

// A server has two keys. Clients pin its identity, so that never changes. Its signing key, which
// signs the replays, is the same one until it is first rotated.
namespace tutti {

// Whether `load_identity` would read a key, and not make one.
[[nodiscard]] bool has_identity(const HostSettings& settings);

// Makes DATA/server.key if that is to be used and is missing.
Result<KeyPair> load_identity(const HostSettings& settings);
Result<KeyPair> load_signing_key(const HostSettings& settings, const KeyPair& identity);

// Makes it the key that `load_signing_key` gives, unless the settings name a file.
Status save_signing_key(const std::filesystem::path& data_dir, const KeyPair& key);

// Reads the key files that a server would, and makes none.
Status check_key_files(const HostSettings& settings);

}  // namespace tutti
