#pragma once

#include <functional>
#include <memory>

#include "protocol/address/address.hpp"
#include "protocol/link/event_loop.hpp"
#include "protocol/link/socket.hpp"
#include "protocol/link/stream/link_secret.hpp"
#include "protocol/link/stream/stream_limits.hpp"
#include "shared/core/key_pair.hpp"

namespace tutti {

// Never used twice by one listener, and never 0.
struct StreamId {
  std::uint64_t value = 0;

  friend constexpr auto operator<=>(StreamId, StreamId) = default;
};

struct StreamPeer {
  PublicKey key;  // The handshake proved that the peer holds its secret.
  IpAddress address;
  LinkSecret secret;
};

// A key that is connected already may open two more streams past the limits on connections: a
// player must be able to come back while their dead connection lingers.
struct ListenerLimits {
  StreamLimits stream;
  std::size_t max_connections = 4096;
  std::size_t max_connections_per_address = 16;
  // At this limit newcomers wait, until the oldest handshake has had its grace and gives way.
  std::size_t max_pending_handshakes = 1024;
  Duration handshake_grace = std::chrono::seconds{3};
  std::size_t max_pending_handshakes_per_address = 16;
  bool exempt_loopback = true;  // From the per-address limits.
};

struct ListenerCounters {
  std::uint64_t opened = 0;
  std::uint64_t bytes_received = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t accept_errors = 0;  // Mostly for want of descriptors.
  std::uint64_t refused_server_full = 0;
  std::uint64_t refused_address_full = 0;
  std::uint64_t handshakes_displaced = 0;
  std::uint64_t handshakes_failed = 0;
  std::uint64_t handshakes_timed_out = 0;
  std::uint64_t messages_too_large = 0;
  std::uint64_t slow_readers = 0;
  std::uint64_t connections_lost = 0;
};

// The server's end of TLS 1.3 connections that carry length-prefixed messages.
class StreamListener {
 public:
  // None is called from inside `send` or `close`, or once the listener is destroyed. Any may be
  // empty.
  struct Callbacks {
    std::function<void(StreamId, const StreamPeer&)> on_open;
    std::function<void(StreamId, ByteView)> on_message;   // The bytes last until it returns.
    std::function<void(StreamId)> on_drained;             // Its send queue has emptied.
    std::function<void(StreamId, CloseReason)> on_close;  // Exactly once after each `on_open`.
    std::function<Bytes(const Error&)> refusal_for;  // The one message to a peer past the limits.
  };

  // `socket` is `ServerSockets::stream`.
  StreamListener(EventLoop& loop, Socket socket, const KeyPair& identity,
                 const ListenerLimits& limits, Callbacks callbacks);
  StreamListener(const StreamListener&) = delete;
  StreamListener& operator=(const StreamListener&) = delete;
  ~StreamListener();

  // These three ignore a stream that is gone. `message` must be within the limit.
  void send(StreamId stream, ByteView message);
  [[nodiscard]] std::size_t queued_bytes(StreamId stream) const;
  // Delivers no more of its messages, sends what is queued, then calls `on_close`.
  void close(StreamId stream);

  // For those who connect from now on.
  void set_limits(const ListenerLimits& limits);

  [[nodiscard]] std::size_t open_streams() const;
  [[nodiscard]] const ListenerCounters& counters() const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace tutti
