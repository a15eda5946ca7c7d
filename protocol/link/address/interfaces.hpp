#pragma once

#include <cstdint>
#include <vector>

namespace tutti {

// An IPv4 address of this machine and its network's mask, both in the network's byte order.
struct InterfaceAddress {
  std::uint32_t own = 0;
  std::uint32_t mask = 0;
};

// Those of interfaces that are up, but for tunnels.
[[nodiscard]] std::vector<InterfaceAddress> interface_addresses();

}  // namespace tutti
