#pragma once

#include <functional>
#include <memory>

#include "protocol/link/socket.hpp"
#include "protocol/link/stream/link_secret.hpp"
#include "protocol/link/stream/stream_limits.hpp"
#include "shared/core/key_pair.hpp"

namespace tutti {

// A key and its self-signed certificate.
class TlsIdentity {
 public:
  explicit TlsIdentity(const KeyPair& keys);
  ~TlsIdentity();

 private:
  friend class TlsStream;
  struct State;
  std::unique_ptr<State> state_;
};

enum class TlsRole { client, server };

// Either end of a TLS 1.3 connection. Each message follows its length: four bytes, little-endian.
// Destroying it, which its own events may do, drops the connection and ends the events.
class TlsStream {
 public:
  // None is called from inside a member function.
  struct Events {
    std::function<void(const PublicKey&, const LinkSecret&)> on_open;
    std::function<void(ByteView)> on_message;
    std::function<void()> on_drained;
    std::function<void(CloseReason)> on_close;  // The last, even if the handshake never ended.
  };

  // A client with no `identity` is anonymous: it shows no key, which spares the server half of the
  // handshake's work, and the server is told kNobody.
  TlsStream(EventLoop& loop, Socket connected, TlsRole role, const TlsIdentity* identity,
            const StreamLimits& limits, Events events);
  TlsStream(const TlsStream&) = delete;
  TlsStream& operator=(const TlsStream&) = delete;
  ~TlsStream();

  // These act only between `on_open` and `close` or `on_close`.
  void send(ByteView message);
  void close();
  [[nodiscard]] std::size_t queued_bytes() const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace tutti
