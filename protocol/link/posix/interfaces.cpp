#include "protocol/link/address/interfaces.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include "protocol/link/local_networks.hpp"
#include "shared/core/c_library.hpp"

namespace tutti {

std::vector<InterfaceAddress> interface_addresses() {
  const auto word_of = [](const sockaddr* address) {
    return reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr;
  };
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return {};
  const Owned<ifaddrs, freeifaddrs> interfaces{first};
  std::vector<InterfaceAddress> addresses;
  for (const ifaddrs* at = first; at != nullptr; at = at->ifa_next) {
    const bool is_usable = (at->ifa_flags & (IFF_RUNNING | IFF_POINTOPOINT)) == IFF_RUNNING;
    if (is_usable && at->ifa_addr != nullptr && at->ifa_addr->sa_family == AF_INET)
      addresses.push_back({word_of(at->ifa_addr), word_of(at->ifa_netmask)});
  }
  return addresses;
}

IpAddress address_that_hears(const LocalNetwork& network) { return network.broadcast; }

}  // namespace tutti
