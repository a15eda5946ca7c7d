#include "protocol/link/local_networks.hpp"

#include <algorithm>
#include <bit>

#include "protocol/link/address/interfaces.hpp"

namespace tutti {
namespace {

IpAddress ipv4_address(std::uint32_t word) {
  return IpAddress::from_v4(std::bit_cast<std::array<std::uint8_t, 4>>(word));
}

LocalNetwork network_of(InterfaceAddress address) {
  constexpr int kBitsBeforeIpv4 = 96;
  const auto [own, mask] = address;
  return {ipv4_address(own),
          {ipv4_address(own & mask), kBitsBeforeIpv4 + std::popcount(mask)},
          ipv4_address(own | ~mask)};
}

}  // namespace

std::vector<LocalNetwork> local_networks(const std::optional<IpAddress>& bind) {
  std::vector<LocalNetwork> networks;
  for (const InterfaceAddress address : interface_addresses()) {
    const LocalNetwork network = network_of(address);
    if (is_every_address(bind) || network.own == bind ||
        (network.own.is_loopback() && bind->is_loopback())) {
      networks.push_back(network);
    }
  }
  std::ranges::stable_partition(networks,
                                [](const LocalNetwork& one) { return !one.own.is_loopback(); });
  return networks;
}

IpAddress own_address(const std::optional<IpAddress>& bind) {
  if (!is_every_address(bind)) return *bind;
  const std::vector<LocalNetwork> networks = local_networks();
  return networks.empty() ? IpAddress::from_v4({127, 0, 0, 1}) : networks.front().own;
}

}  // namespace tutti
