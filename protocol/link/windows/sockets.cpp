#include <bit>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#include <fmt/format.h>

#include "protocol/link/datagram/datagram_batch.hpp"
#include "protocol/link/server_sockets.hpp"
#include "protocol/link/socket.hpp"

namespace tutti {

// What a game that hosts needs of sockets and Asio lacks: the local address of each datagram.
namespace {

using UdpEndpoint = asio::ip::udp::endpoint;

asio::ip::address native_of(const IpAddress& address, bool is_v4, std::uint32_t scope = 0) {
  if (is_v4) return asio::ip::address_v4{address.v4_octets()};
  return asio::ip::address_v6{address.bytes, scope};
}

IpAddress address_at(const UdpEndpoint& endpoint) {
  const asio::ip::address address = endpoint.address();
  return address.is_v4() ? IpAddress::from_v4(address.to_v4().to_bytes())
                         : IpAddress{address.to_v6().to_bytes()};
}

bool set_flag(SOCKET socket, int level, int name, int value) {
  return ::setsockopt(socket, level, name, reinterpret_cast<const char*>(&value), sizeof value) ==
         0;
}

// Null on failure, of which WSAGetLastError tells.
Socket bound_socket(const UdpEndpoint& endpoint, int type) {
  const int family = endpoint.protocol().family();
  Socket socket{static_cast<int>(
      ::WSASocketW(family, type, 0, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT))};
  u_long never_blocks = 1;
  const SOCKET native = socket.descriptor();
  // Unless it is exclusive, another program could bind the same port and take our datagrams. An
  // exclusive listener could not be opened again while its old connections linger.
  const bool is_bound = socket && ::ioctlsocket(native, FIONBIO, &never_blocks) == 0 &&
                        (family == AF_INET || set_flag(native, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
                        set_flag(native, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, type == SOCK_DGRAM) &&
                        ::bind(native, endpoint.data(), static_cast<int>(endpoint.size())) == 0 &&
                        (type != SOCK_STREAM || ::listen(native, SOMAXCONN) == 0);
  if (is_bound) return socket;
  const int fault = ::WSAGetLastError();
  socket = {};
  ::WSASetLastError(fault);
  return socket;
}

UdpEndpoint end_of(int descriptor, decltype(&::getsockname) ask) {
  UdpEndpoint endpoint;
  auto size = static_cast<int>(endpoint.capacity());
  return ask(descriptor, endpoint.data(), &size) == 0 ? endpoint
                                                      : UdpEndpoint{asio::ip::udp::v6(), 0};
}

void prepare_for_datagrams(SOCKET socket, bool is_v4) {
  constexpr int kBufferBytes = 4 << 20;
  set_flag(socket, SOL_SOCKET, SO_RCVBUF, kBufferBytes);
  set_flag(socket, SOL_SOCKET, SO_SNDBUF, kBufferBytes);
  set_flag(socket, IPPROTO_IP, IP_PKTINFO, 1);  // An IPv6 socket needs it for its IPv4 peers.
  if (!is_v4) set_flag(socket, IPPROTO_IPV6, IPV6_PKTINFO, 1);
}

// Room for the control messages of both families.
struct ControlSpace {
  alignas(WSACMSGHDR) std::array<char, 2 * WSA_CMSG_SPACE(sizeof(IN6_PKTINFO))> bytes{};
};

IpAddress local_address_in(WSAMSG& message) {
  for (WSACMSGHDR* at = WSA_CMSG_FIRSTHDR(&message); at != nullptr;
       at = WSA_CMSG_NXTHDR(&message, at)) {
    // In both kinds the address comes first.
    std::array<std::uint8_t, 4> v4{};
    IpAddress v6;
    if (at->cmsg_level == IPPROTO_IP && at->cmsg_type == IP_PKTINFO) {
      std::memcpy(v4.data(), WSA_CMSG_DATA(at), v4.size());
      return IpAddress::from_v4(v4);
    }
    if (at->cmsg_level == IPPROTO_IPV6 && at->cmsg_type == IPV6_PKTINFO) {
      std::memcpy(v6.bytes.data(), WSA_CMSG_DATA(at), v6.bytes.size());
      return v6;
    }
  }
  return {};
}

WSABUF control_for(const IpAddress& local, ControlSpace& space) {
  auto* header = reinterpret_cast<WSACMSGHDR*>(space.bytes.data());
  const bool is_v4 = local.is_v4();
  const std::size_t size = is_v4 ? sizeof(IN_PKTINFO) : sizeof(IN6_PKTINFO);
  static_assert(IP_PKTINFO == IPV6_PKTINFO);
  *header = {WSA_CMSG_LEN(size), is_v4 ? IPPROTO_IP : IPPROTO_IPV6, IP_PKTINFO};
  std::ranges::copy(std::span{local.bytes}.last(is_v4 ? 4 : 16), WSA_CMSG_DATA(header));
  return {static_cast<ULONG>(WSA_CMSG_SPACE(size)), space.bytes.data()};
}

}  // namespace

IpAddress peer_address(int descriptor) { return address_at(end_of(descriptor, ::getpeername)); }

Socket::~Socket() {
  if (descriptor_ >= 0) ::closesocket(descriptor_);
}

Result<ServerSockets> bind_server_sockets(const std::optional<IpAddress>& address,
                                          std::uint16_t port, std::size_t datagram_ports) {
  constexpr int kMaxAttempts = 64;
  if (datagram_ports != 1) return Error{"Windows cannot share one port among several tick threads"};
  bool is_v4 = address && address->is_v4();
  for (int attempt = 1;; ++attempt) {
    UdpEndpoint endpoint{native_of(address.value_or(IpAddress{}), is_v4), port};
    ServerSockets sockets{.stream = bound_socket(endpoint, SOCK_STREAM)};
    if (sockets.stream) {
      endpoint.port(sockets.port = end_of(sockets.stream.descriptor(), ::getsockname).port());
      if (const Socket& bound =
              sockets.datagrams.emplace_back(bound_socket(endpoint, SOCK_DGRAM))) {
        prepare_for_datagrams(bound.descriptor(), is_v4);
        return sockets;
      }
    }
    const int fault = ::WSAGetLastError();
    // Windows says the second of a port that it has set aside for virtual machines.
    const bool is_taken = fault == WSAEADDRINUSE || fault == WSAEACCES;
    if (!address && !is_v4 && fault == WSAEAFNOSUPPORT) {
      is_v4 = true;
    } else if (port != 0 || !is_taken || attempt >= kMaxAttempts) {
      return Error{fmt::format(
          "cannot listen on port {}{}: {}", port, address ? " of " + address->text() : "",
          is_taken ? "Address already in use" : std::system_category().message(fault))};
    }
  }
}

struct DatagramBatcher::Headers {
  LPFN_WSARECVMSG receive_message = nullptr;
};

DatagramBatcher::DatagramBatcher(int descriptor)
    : headers_(std::make_unique<Headers>()),
      descriptor_(descriptor),
      family_(end_of(descriptor, ::getsockname).protocol().family()) {
  GUID wanted = WSAID_WSARECVMSG;
  DWORD size = 0;
  if (::WSAIoctl(descriptor, SIO_GET_EXTENSION_FUNCTION_POINTER, &wanted, sizeof wanted,
                 static_cast<void*>(&headers_->receive_message), sizeof headers_->receive_message,
                 &size, nullptr, nullptr) != 0)
    throw std::system_error{::WSAGetLastError(), std::system_category(),
                            "cannot receive datagrams"};
}

DatagramBatcher::~DatagramBatcher() = default;

std::span<BatchedDatagram> DatagramBatcher::receive(std::span<BatchedDatagram> space) {
  std::size_t filled = 0;
  for (std::size_t tries = 0; tries < space.size(); ++tries) {
    BatchedDatagram& datagram = space[filled];
    UdpEndpoint peer;
    ControlSpace control;
    WSABUF content{kMaxDatagramBytes, reinterpret_cast<char*>(datagram.bytes.data())};
    WSAMSG message{peer.data(),
                   static_cast<INT>(peer.capacity()),
                   &content,
                   1,
                   {sizeof control.bytes, control.bytes.data()},
                   0};
    DWORD size = 0;
    const int fault = headers_->receive_message(descriptor_, &message, &size, nullptr, nullptr) == 0
                          ? 0
                          : ::WSAGetLastError();
    // These two tell of an earlier datagram of ours that found nobody.
    if (fault == WSAECONNRESET || fault == WSAENETRESET) continue;
    if (fault != 0 && fault != WSAEMSGSIZE) break;
    datagram.size = fault == WSAEMSGSIZE ? kMaxDatagramBytes + 1 : size;
    const auto scope =
        static_cast<std::uint32_t>(peer.address().is_v6() ? peer.address().to_v6().scope_id() : 0);
    datagram.route = {address_at(peer), peer.port(), scope,
                      fault == 0 ? local_address_in(message) : IpAddress{}};
    ++filled;
  }
  return space.first(filled);
}

DatagramBatcher::Sent DatagramBatcher::send(std::span<BatchedDatagram> datagrams) {
  Sent sent;
  for (BatchedDatagram& datagram : datagrams) {
    const DatagramRoute& route = datagram.route;
    UdpEndpoint peer{native_of(route.peer, family_ == AF_INET, route.peer_scope), route.peer_port};
    ControlSpace control;
    WSABUF content{static_cast<ULONG>(datagram.size),
                   reinterpret_cast<char*>(datagram.bytes.data())};
    WSAMSG message{peer.data(), static_cast<INT>(peer.size()),     &content,
                   1,           control_for(route.local, control), 0};
    DWORD size = 0;
    const auto try_to_send = [&] {
      return ::WSASendMsg(descriptor_, &message, 0, &size, nullptr, nullptr) == 0;
    };
    if (!try_to_send()) {
      // The answer to a broadcast cannot come from the address that was asked.
      message.Control = {};
      if (::WSAGetLastError() == WSAEWOULDBLOCK || !try_to_send()) continue;
    }
    ++sent.datagrams;
    sent.bytes += datagram.size;
  }
  return sent;
}

}  // namespace tutti
