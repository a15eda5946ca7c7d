#pragma once

#include <map>
#include <variant>
#include <vector>

#include "protocol/address/address_range.hpp"
#include "protocol/session/instant.hpp"
#include "shared/core/ids.hpp"

namespace tutti {

struct HubBan {
  std::variant<PublicKey, AddressRange> whom;
  std::string reason;  // The player is told it.
  std::optional<Instant> until;
  bool is_of_community = false;
};

class HubBans {
 public:
  HubBans() = default;
  explicit HubBans(std::vector<HubBan> bans);

  // What to tell this player, if a ban is in force on them.
  [[nodiscard]] std::optional<std::string> notice_for(const PublicKey& key,
                                                      const IpAddress& address, Instant now) const;

 private:
  std::multimap<PublicKey, HubBan> of_keys_;
  std::vector<HubBan> of_addresses_;
};

// "45 seconds", "3 hours": rounded up, in the largest unit of which there are at least two.
[[nodiscard]] std::string span_in_words(Duration span);

}  // namespace tutti
