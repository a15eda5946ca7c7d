#pragma once

#include <bit>
#include <map>

#include <gmock/gmock.h>

#include "protocol/link/datagram_port.hpp"
#include "protocol/link/server_sockets.hpp"
#include "protocol/link/stream/server_connection.hpp"
#include "protocol/link/stream_listener.hpp"
#include "tests/support/raw_sockets.hpp"

namespace tutti {

using Texts = std::vector<std::string>;

inline IpAddress ip(std::string_view text) { return IpAddress::parse(text).value(); }

inline bool has_ipv6() { return static_cast<bool>(bind_server_sockets(ip("::1"), 0)); }

// The limit only keeps a broken test from hanging.
[[nodiscard]] inline bool run_until(EventLoop& loop, const std::function<bool()>& done) {
  const Instant limit = std::chrono::steady_clock::now() + std::chrono::seconds{30};
  while (!done()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    loop.run_for(std::chrono::milliseconds{1});
  }
  return true;
}

#define RUN_UNTIL(loop, condition) ASSERT_TRUE(run_until(loop, [&] { return condition; }))

// A plain connected socket. A connected UDP one hears only from the address that it asked.
inline Socket raw_socket(int type, std::uint16_t port, std::string_view host = "127.0.0.1") {
  const IpAddress address = ip(host);
  Socket raw{static_cast<int>(socket(address.is_v4() ? AF_INET : AF_INET6, type, 0))};
  const sockaddr_in v4{AF_INET, htons(port), std::bit_cast<in_addr>(address.v4_octets())};
  const sockaddr_in6 v6{AF_INET6, htons(port), 0, std::bit_cast<in6_addr>(address.bytes)};
  EXPECT_EQ(address.is_v4()
                ? connect(raw.descriptor(), reinterpret_cast<const sockaddr*>(&v4), sizeof v4)
                : connect(raw.descriptor(), reinterpret_cast<const sockaddr*>(&v6), sizeof v6),
            0);
  return raw;
}

inline void send_raw(const Socket& raw, ByteView bytes) {
  EXPECT_EQ(send_quietly(raw.descriptor(), bytes), std::ssize(bytes));
}

// Empty if nothing is waiting.
inline Bytes receive_raw(const Socket& raw) {
  Bytes bytes(2048);
  bytes.resize(std::max<std::ptrdiff_t>(receive_at_once(raw.descriptor(), bytes), 0));
  return bytes;
}

inline bool is_hung_up(const Socket& raw) {
  Bytes byte(1);
  const std::ptrdiff_t got = receive_at_once(raw.descriptor(), byte);
  return got == 0 || (got < 0 && was_reset());
}

// A listener and a port that record all that happens.
struct RigServer {
  explicit RigServer(EventLoop& loop, const ListenerLimits& limits = {},
                     const std::optional<IpAddress>& address = std::nullopt)
      : sockets(*bind_server_sockets(address, 0)),
        listener(loop, std::move(sockets.stream), keys, limits,
                 {[this](StreamId id, const StreamPeer& peer) {
                    peers[id] = peer;
                    latest = id;
                  },
                  [this](StreamId, ByteView message) { messages.emplace_back(text_of(message)); },
                  [this](StreamId) { ++drains; },
                  [this](StreamId, CloseReason reason) { closes.emplace_back(name_of(reason)); }}),
        port(loop, std::move(sockets.datagrams[0]),
             [this](ChannelId, ByteView payload) { datagrams.emplace_back(text_of(payload)); }) {}

  [[nodiscard]] HostPort at(const char* host = "127.0.0.1") const { return {host, sockets.port}; }

  KeyPair keys = KeyPair::generate();
  ServerSockets sockets;
  StreamListener listener;
  DatagramPort port;
  std::map<StreamId, StreamPeer> peers;
  StreamId latest;
  Texts messages;
  Texts datagrams;
  Texts closes;
  int drains = 0;
};

struct RigClient {
  RigClient(EventLoop& loop, const HostPort& server, const ConnectOptions& options = {},
            const KeyPair& identity = KeyPair::generate())
      : keys(identity),
        connection(loop, server, keys,
                   {[this](const PublicKey&) { return verdict; },
                    [this](const PublicKey& key) { server_key = key; },
                    [this](ByteView message) { messages.emplace_back(text_of(message)); },
                    [this](ByteView payload) { datagrams.emplace_back(text_of(payload)); },
                    [this](const Error& error) { farewell += error.message; }},
                   options) {}

  [[nodiscard]] bool opened() const { return server_key.has_value(); }
  [[nodiscard]] bool closed() const { return !farewell.empty(); }

  KeyPair keys;
  ServerConnection connection;
  Status verdict = Ok{};
  std::optional<PublicKey> server_key;
  Texts messages;
  Texts datagrams;
  std::string farewell;
};

}  // namespace tutti
