// What the server needs of sockets and Asio lacks: batches, the local address of each datagram,
// and steering among sockets that share a port.

#include <bit>
#include <cerrno>
#include <cstring>
#include <system_error>

#include <fmt/format.h>
#include <linux/filter.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/link/datagram/datagram_batch.hpp"
#include "protocol/link/server_sockets.hpp"

namespace tutti {
namespace {

union NativeAddress {
  sockaddr_in6 v6;
  sockaddr_in v4;
  sockaddr any;
};

template <class T>
using OctetsOf = std::array<std::uint8_t, sizeof(T)>;

NativeAddress native_address(int family, const IpAddress& address, std::uint16_t port,
                             std::uint32_t scope = 0) {
  NativeAddress native{};
  if (family == AF_INET) {
    native.v4 = {AF_INET, htons(port), std::bit_cast<in_addr>(address.v4_octets())};
  } else {
    native.v6 = {AF_INET6, htons(port), 0, std::bit_cast<in6_addr>(address.bytes), scope};
  }
  return native;
}

IpAddress address_of(in_addr native) {
  return IpAddress::from_v4(std::bit_cast<OctetsOf<in_addr>>(native));
}

IpAddress address_of(const in6_addr& native) { return {std::bit_cast<OctetsOf<in6_addr>>(native)}; }

template <class T>
bool set_socket_option(const Socket& socket, int level, int name, const T& value) {
  return setsockopt(socket.descriptor(), level, name, &value, sizeof value) == 0;
}

// Binds the sockets of one server. A step that fails leaves its cause in `error`.
class SocketBinder {
 public:
  SocketBinder(int family, const IpAddress& address, std::uint16_t port)
      : family_(family), address_(address), sockets_{.port = port} {}

  std::optional<ServerSockets> bind_all(std::size_t datagram_ports) {
    bool bound = bind_stream();
    while (bound && sockets_.datagrams.size() < datagram_ports) bound = add_datagram_socket();
    if (bound && (datagram_ports == 1 || steer_by_channel())) return std::move(sockets_);
    error_ = errno;
    return std::nullopt;
  }

  [[nodiscard]] int error() const { return error_; }

 private:
  bool open(Socket& socket, int type) const {
    socket = Socket{::socket(family_, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    return socket &&
           (family_ == AF_INET || set_socket_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0));
  }

  [[nodiscard]] bool bind(const Socket& socket) const {
    const NativeAddress native = native_address(family_, address_, sockets_.port);
    return ::bind(socket.descriptor(), &native.any, sizeof native) == 0;
  }

  bool bind_stream() {
    Socket& socket = sockets_.stream;
    NativeAddress bound{};
    socklen_t size = sizeof bound;
    if (!open(socket, SOCK_STREAM) || !set_socket_option(socket, SOL_SOCKET, SO_REUSEADDR, 1) ||
        !bind(socket) || listen(socket.descriptor(), SOMAXCONN) != 0 ||
        getsockname(socket.descriptor(), &bound.any, &size) != 0) {
      return false;
    }
    sockets_.port = ntohs(family_ == AF_INET ? bound.v4.sin_port : bound.v6.sin6_port);
    return true;
  }

  bool add_datagram_socket() {
    constexpr int kBufferBytes = 4 << 20;  // The system lowers it to its own maximum.
    const bool is_first = sockets_.datagrams.empty();
    Socket& socket = sockets_.datagrams.emplace_back();
    const auto share = [&] { return set_socket_option(socket, SOL_SOCKET, SO_REUSEPORT, 1); };
    // The first offers to share the port only once it has it, and so never joins another server.
    return open(socket, SOCK_DGRAM) &&
           set_socket_option(socket, SOL_SOCKET, SO_RCVBUF, kBufferBytes) &&
           set_socket_option(socket, SOL_SOCKET, SO_SNDBUF, kBufferBytes) &&
           (family_ == AF_INET ? set_socket_option(socket, IPPROTO_IP, IP_PKTINFO, 1)
                               : set_socket_option(socket, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1)) &&
           (is_first ? bind(socket) && share() : share() && bind(socket));
  }

  // The kernel's copy of `datagram_port_of`.
  [[nodiscard]] bool steer_by_channel() const {
    std::array<sock_filter, 3> code{{
        {BPF_LD | BPF_B | BPF_ABS, 0, 0, 0},
        {BPF_ALU | BPF_MOD | BPF_K, 0, 0, static_cast<std::uint32_t>(sockets_.datagrams.size())},
        {BPF_RET | BPF_A, 0, 0, 0},
    }};
    return set_socket_option(sockets_.datagrams.front(), SOL_SOCKET, SO_ATTACH_REUSEPORT_CBPF,
                             sock_fprog{code.size(), code.data()});
  }

  int family_;
  IpAddress address_;
  ServerSockets sockets_;
  int error_ = 0;
};

// What one `msghdr` points to.
struct DatagramEnvelope {
  NativeAddress peer;
  iovec content;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> control;

  msghdr header_for(DatagramBuffer& bytes, std::size_t size) {
    content = {bytes.data(), size};
    return {&peer, sizeof peer, &content, 1, control.data(), control.size(), 0};
  }
};

template <class Info>
Info read_packet_info(const msghdr& header) {
  Info info{};
  // It is the only control message that the socket asks for.
  if (const cmsghdr* control = CMSG_FIRSTHDR(&header)) {
    std::memcpy(&info, CMSG_DATA(control), sizeof info);
  }
  return info;
}

template <class Info>
void write_packet_info(int level, int type, const Info& info, msghdr& header) {
  auto* control = static_cast<cmsghdr*>(header.msg_control);
  control->cmsg_len = CMSG_LEN(sizeof info);
  control->cmsg_level = level;
  control->cmsg_type = type;
  std::memcpy(CMSG_DATA(control), &info, sizeof info);
  header.msg_controllen = CMSG_SPACE(sizeof info);
}

DatagramRoute read_route(int family, const NativeAddress& peer, const msghdr& header) {
  if (family == AF_INET) {
    return {address_of(peer.v4.sin_addr), ntohs(peer.v4.sin_port), 0,
            address_of(read_packet_info<in_pktinfo>(header).ipi_spec_dst)};
  }
  return {address_of(peer.v6.sin6_addr), ntohs(peer.v6.sin6_port), peer.v6.sin6_scope_id,
          address_of(read_packet_info<in6_pktinfo>(header).ipi6_addr)};
}

void write_route(int family, const DatagramRoute& route, NativeAddress& peer, msghdr& header) {
  peer = native_address(family, route.peer, route.peer_port, route.peer_scope);
  const NativeAddress local = native_address(family, route.local, 0);
  if (family == AF_INET) {
    write_packet_info(IPPROTO_IP, IP_PKTINFO, in_pktinfo{0, local.v4.sin_addr}, header);
  } else {
    write_packet_info(IPPROTO_IPV6, IPV6_PKTINFO, in6_pktinfo{local.v6.sin6_addr}, header);
  }
}

}  // namespace

IpAddress peer_address(int descriptor) {
  NativeAddress peer{};
  socklen_t size = sizeof peer;
  if (getpeername(descriptor, &peer.any, &size) != 0) return {};
  return peer.any.sa_family == AF_INET ? address_of(peer.v4.sin_addr)
                                       : address_of(peer.v6.sin6_addr);
}

void send_last_words(int descriptor, std::string_view words) {
  ::send(descriptor, words.data(), words.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  ::shutdown(descriptor, SHUT_WR);
}

void cut_stream(int descriptor) { ::shutdown(descriptor, SHUT_RDWR); }

Socket::~Socket() {
  if (descriptor_ >= 0) close(descriptor_);
}

Result<ServerSockets> bind_server_sockets(const std::optional<IpAddress>& address,
                                          std::uint16_t port, std::size_t datagram_ports) {
  assert(datagram_ports >= 1 && datagram_ports <= kMaxDatagramPorts);
  constexpr int kMaxAttempts = 64;
  int family = address && address->is_v4() ? AF_INET : AF_INET6;
  for (int attempt = 1;; ++attempt) {
    SocketBinder binder{family, address.value_or(IpAddress{}), port};
    if (auto sockets = binder.bind_all(datagram_ports)) return std::move(*sockets);
    const bool twin_is_taken = port == 0 && binder.error() == EADDRINUSE;
    if (!address && family == AF_INET6 && binder.error() == EAFNOSUPPORT) {
      family = AF_INET;
    } else if (!twin_is_taken || attempt >= kMaxAttempts) {
      return Error{fmt::format("cannot listen on port {}{}: {}", port,
                               address ? " of " + address->text() : "",
                               std::generic_category().message(binder.error()))};
    }
  }
}

struct DatagramBatcher::Headers {
  std::array<mmsghdr, kDatagramBatch> messages;
  std::array<DatagramEnvelope, kDatagramBatch> envelopes;
};

DatagramBatcher::DatagramBatcher(int descriptor)
    : headers_(std::make_unique<Headers>()), descriptor_(descriptor) {
  socklen_t size = sizeof family_;
  getsockopt(descriptor, SOL_SOCKET, SO_DOMAIN, &family_, &size);
}

DatagramBatcher::~DatagramBatcher() = default;

std::span<BatchedDatagram> DatagramBatcher::receive(std::span<BatchedDatagram> space) {
  assert(space.size() <= kDatagramBatch);
  auto& messages = headers_->messages;
  auto& envelopes = headers_->envelopes;
  for (std::size_t i = 0; i < space.size(); ++i) {
    messages[i].msg_hdr = envelopes[i].header_for(space[i].bytes, kMaxDatagramBytes);
  }
  // MSG_TRUNC asks for the true size of a datagram that did not fit.
  const int count = recvmmsg(descriptor_, messages.data(), static_cast<unsigned>(space.size()),
                             MSG_DONTWAIT | MSG_TRUNC, nullptr);
  const std::span<BatchedDatagram> filled = space.first(std::max(count, 0));
  for (std::size_t i = 0; i < filled.size(); ++i) {
    filled[i].size = messages[i].msg_len;
    filled[i].route = read_route(family_, envelopes[i].peer, messages[i].msg_hdr);
  }
  return filled;
}

DatagramBatcher::Sent DatagramBatcher::send(std::span<BatchedDatagram> datagrams) {
  assert(datagrams.size() <= kDatagramBatch);
  auto& messages = headers_->messages;
  auto& envelopes = headers_->envelopes;
  for (std::size_t i = 0; i < datagrams.size(); ++i) {
    messages[i].msg_hdr = envelopes[i].header_for(datagrams[i].bytes, datagrams[i].size);
    write_route(family_, datagrams[i].route, envelopes[i].peer, messages[i].msg_hdr);
  }
  Sent sent;
  for (std::size_t next = 0; next < datagrams.size();) {
    const int count = sendmmsg(descriptor_, &messages[next],
                               static_cast<unsigned>(datagrams.size() - next), MSG_DONTWAIT);
    // The failure is that of the first one. If it answers a broadcast, it cannot come from the
    // address that was asked, so it is tried once more from any.
    if (count <= 0 &&
        (errno == EAGAIN || std::exchange(messages[next].msg_hdr.msg_controllen, 0) == 0))
      ++next;
    for (int i = 0; i < count; ++i) {
      ++sent.datagrams;
      sent.bytes += datagrams[next++].size;
    }
  }
  return sent;
}

}  // namespace tutti
