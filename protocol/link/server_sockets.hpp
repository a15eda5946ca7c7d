#pragma once

#include <optional>
#include <vector>

#include "protocol/address/address.hpp"
#include "protocol/link/socket.hpp"
#include "protocol/messages/channel_id.hpp"

namespace tutti {

inline constexpr std::size_t kMaxDatagramPorts = 256;

// All bound to one port number.
struct ServerSockets {
  std::uint16_t port = 0;
  Socket stream;                  // For the StreamListener.
  std::vector<Socket> datagrams;  // One for each DatagramPort. Keep all open: closing one reorders.
};

// Without an `address`, binds every IPv4 and IPv6 one. Port 0 picks a number that is free for both
// TCP and UDP.
Result<ServerSockets> bind_server_sockets(const std::optional<IpAddress>& address,
                                          std::uint16_t port, std::size_t datagram_ports = 1);

// Which of `ServerSockets::datagrams` receives a channel.
constexpr std::size_t datagram_port_of(ChannelId channel, std::size_t datagram_ports) {
  return (channel.value & 0xff) % datagram_ports;
}

// Which of them receives the A2S queries.
constexpr std::size_t query_port_of(std::size_t datagram_ports) {
  return datagram_port_of(kNoChannel, datagram_ports);
}

}  // namespace tutti
