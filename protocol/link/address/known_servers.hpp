#pragma once

#include <filesystem>

#include "protocol/address/address.hpp"
#include "shared/core/ids.hpp"

namespace tutti {

// The keys of the servers that a player has met, in a file of "host:port key" lines. Several
// processes may share it. Any fault of the file itself is an error of the kind `unreadable`.
class KnownServers {
 public:
  explicit KnownServers(std::filesystem::path file) : file_(std::move(file)) {}

  // Remembers the key of a server met for the first time, and refuses a changed one.
  Status check(const HostPort& server, const PublicKey& key) const;
  // Replaces any earlier key.
  Status remember(const HostPort& server, const PublicKey& key) const;

 private:
  std::filesystem::path file_;
};

}  // namespace tutti
