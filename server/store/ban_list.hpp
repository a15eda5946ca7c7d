#pragma once

#include <map>
#include <set>

#include "server/store/moderation.hpp"

namespace tutti {

// The bans in memory: a plain value, whose look-ups never touch the disk.
class BanList {
 public:
  // Says whether anyone has decided anything since the last call, and reloads if so. If not, it
  // costs one tiny query, so a server can call it every second.
  Result<bool> refresh(Store& store);

  // The ban that holds at `now`, or null.
  [[nodiscard]] const Decision* find(const PublicKey& key, UnixTime now) const;
  [[nodiscard]] const Decision* find(const IpAddress& address, UnixTime now) const;

 private:
  [[nodiscard]] const Decision* find_target(const BanTarget& target, UnixTime now) const;

  std::int64_t latest_decision_ = 0;
  std::map<BanTarget, Decision> bans_;
  std::set<int> prefix_lengths_;
};

}  // namespace tutti
