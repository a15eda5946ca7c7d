#pragma once

#include <map>
#include <variant>
#include <vector>

#include "protocol/session/instant.hpp"
#include "shared/core/ids.hpp"

namespace tutti {

// The bytes of an IpAddress.
using AddressBytes = std::array<std::uint8_t, 16>;

struct AddressPrefix {
  AddressBytes address{};
  int bits = 128;  // An IPv4 /24 is 96 + 24.

  // An IPv6 range covers no IPv4 address, although those are held as a part of IPv6.
  [[nodiscard]] bool covers(const AddressBytes& other) const;
};

struct HubBan {
  std::variant<PublicKey, AddressPrefix> whom;
  std::string reason;  // The player is told it.
  std::optional<Instant> until;
};

class HubBans {
 public:
  HubBans() = default;
  explicit HubBans(std::vector<HubBan> bans);

  // What to tell this player, if a ban is in force on them.
  [[nodiscard]] std::optional<std::string> notice_for(const PublicKey& key,
                                                      const AddressBytes& address,
                                                      Instant now) const;

 private:
  std::multimap<PublicKey, HubBan> of_keys_;
  std::vector<HubBan> of_addresses_;
};

// "45 seconds", "3 hours": rounded up, in the largest unit of which there are at least two.
[[nodiscard]] std::string span_in_words(Duration span);

}  // namespace tutti
