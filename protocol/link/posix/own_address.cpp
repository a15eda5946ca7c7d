#include "protocol/link/own_address.hpp"

#include <bit>

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include "protocol/address/address.hpp"

namespace tutti {

std::string own_address() {
  std::string found = "127.0.0.1";
  ifaddrs* interfaces = nullptr;
  if (::getifaddrs(&interfaces) != 0) return found;
  for (const ifaddrs* at = interfaces; at != nullptr; at = at->ifa_next) {
    const bool is_usable = (at->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!is_usable || at->ifa_addr == nullptr || at->ifa_addr->sa_family != AF_INET) continue;
    const in_addr address = reinterpret_cast<const sockaddr_in*>(at->ifa_addr)->sin_addr;
    found = IpAddress::from_v4(std::bit_cast<std::array<std::uint8_t, 4>>(address)).text();
    break;
  }
  ::freeifaddrs(interfaces);
  return found;
}

}  // namespace tutti
