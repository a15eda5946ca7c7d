#pragma once

#include <functional>
#include <memory>

#include "protocol/address/address.hpp"
#include "protocol/link/event_loop.hpp"
#include "protocol/link/host_lookup.hpp"
#include "protocol/link/sealed_datagram.hpp"
#include "protocol/link/stream/stream_limits.hpp"
#include "shared/core/key_pair.hpp"

namespace tutti {

struct ConnectOptions {
  StreamLimits stream;
  Duration connect_deadline = std::chrono::seconds{10};  // To resolve the name and be answered.
  Duration stagger = std::chrono::milliseconds{250};     // Before the next address is tried too.
  Resolver resolver = resolve_host;
};

// A client's TLS connection and datagrams. It starts connecting when made, and may be destroyed at
// any time, also from a callback; what is still queued then is lost.
class ServerConnection {
 public:
  // All are called from the loop, never from inside a call below. Any but the first may be empty.
  struct Callbacks {
    // Asked before any message is sent. Its error goes to `on_close`.
    std::function<Status(const PublicKey&)> check_server_key;
    std::function<void(const PublicKey&)> on_open;
    std::function<void(ByteView)> on_message;  // Here and below, the bytes last until it returns.
    std::function<void(ByteView)> on_datagram;
    std::function<void(const Error&)> on_close;  // Once, whether or not it ever opened.
  };

  // Without an `identity`, the server takes it for kNobody.
  ServerConnection(EventLoop& loop, const HostPort& server, const std::optional<KeyPair>& identity,
                   Callbacks callbacks, const ConnectOptions& options = {});
  ServerConnection(const ServerConnection&) = delete;
  ServerConnection& operator=(const ServerConnection&) = delete;
  ~ServerConnection();

  // The calls below do nothing before `on_open` and after `on_close`, except that the datagrams of
  // an open channel go on: a match outlives its stream.
  void send(ByteView message);
  [[nodiscard]] std::size_t queued_bytes() const;
  // The one of the host's addresses that answered.
  [[nodiscard]] const IpAddress& address() const;
  // Sends what is queued, then calls `on_close`.
  void close();

  // Replaces the channel before it.
  void open_channel(ChannelId channel);
  // At most kMaxDatagramPayload bytes, sent at once. No failure of UDP closes the connection.
  void send_datagram(ByteView payload);

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace tutti
