#include "protocol/link/local_networks.hpp"

#include <algorithm>
#include <bit>

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include "shared/core/c_library.hpp"

namespace tutti {
namespace {

std::uint32_t ipv4_word(const sockaddr* address) {
  return reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr;
}

IpAddress ipv4_address(std::uint32_t word) {
  return IpAddress::from_v4(std::bit_cast<std::array<std::uint8_t, 4>>(word));
}

LocalNetwork network_of(const ifaddrs& interface) {
  constexpr int kBitsBeforeIpv4 = 96;
  const std::uint32_t own = ipv4_word(interface.ifa_addr);
  const std::uint32_t mask = ipv4_word(interface.ifa_netmask);
  return {ipv4_address(own),
          {ipv4_address(own & mask), kBitsBeforeIpv4 + std::popcount(mask)},
          ipv4_address(own | ~mask)};
}

}  // namespace

std::vector<LocalNetwork> local_networks(const std::optional<IpAddress>& bind) {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return {};
  const Owned<ifaddrs, freeifaddrs> interfaces{first};

  std::vector<LocalNetwork> networks;
  for (const ifaddrs* at = first; at != nullptr; at = at->ifa_next) {
    const bool is_usable = (at->ifa_flags & (IFF_RUNNING | IFF_POINTOPOINT)) == IFF_RUNNING;
    if (!is_usable || at->ifa_addr == nullptr || at->ifa_addr->sa_family != AF_INET) continue;
    const LocalNetwork network = network_of(*at);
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
