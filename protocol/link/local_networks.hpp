#pragma once

#include <vector>

#include "protocol/address/address.hpp"
#include "protocol/address/address_range.hpp"

namespace tutti {

// An IPv4 network that this machine is on.
struct LocalNetwork {
  IpAddress own;
  AddressRange range;
  IpAddress broadcast;
};

// Those that a program uses which is told to `bind`: all of them without an address, and otherwise
// the one that has it. Loopback comes last. Nothing is sent.
[[nodiscard]] std::vector<LocalNetwork> local_networks(const std::optional<IpAddress>& bind = {});

// What a socket must be bound to if it is to hear that network's broadcasts.
[[nodiscard]] IpAddress address_that_hears(const LocalNetwork& network);

// The address at which others on its network reach such a program.
[[nodiscard]] IpAddress own_address(const std::optional<IpAddress>& bind = {});

}  // namespace tutti
