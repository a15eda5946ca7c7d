#include "protocol/link/address/interfaces.hpp"

#include <span>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include "protocol/link/local_networks.hpp"

namespace tutti {

std::vector<InterfaceAddress> interface_addresses() {
  asio::io_context context;
  asio::ip::udp::socket socket{context};
  std::error_code fault;
  socket.open(asio::ip::udp::v4(), fault);
  std::array<INTERFACE_INFO, 64> interfaces{};
  DWORD size = 0;
  if (fault || ::WSAIoctl(socket.native_handle(), SIO_GET_INTERFACE_LIST, nullptr, 0,
                          interfaces.data(), sizeof interfaces, &size, nullptr, nullptr) != 0)
    return {};
  std::vector<InterfaceAddress> addresses;
  for (const INTERFACE_INFO& each : std::span{interfaces}.first(size / sizeof(INTERFACE_INFO))) {
    if ((each.iiFlags & (IFF_UP | IFF_POINTTOPOINT)) == IFF_UP)
      addresses.push_back(
          {each.iiAddress.AddressIn.sin_addr.s_addr, each.iiNetmask.AddressIn.sin_addr.s_addr});
  }
  return addresses;
}

IpAddress address_that_hears(const LocalNetwork& network) { return network.own; }

}  // namespace tutti
