#include "protocol/link/stream/server_connection.hpp"

#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <fmt/format.h>

#include "protocol/address/asio_address.hpp"
#include "protocol/link/stream/dialer.hpp"
#include "protocol/link/stream/tls_stream.hpp"

namespace tutti {
namespace {

// Only Windows reports these, of one that found nobody or that was too long.
bool concerns_one_datagram(const std::error_code& error) {
  return error == asio::error::connection_reset || error == asio::error::connection_refused ||
         error == asio::error::network_reset || error == asio::error::message_size;
}

// It is left unconnected, so that the system picks the local address for each datagram, and so
// follows a change of network.
class ClientUdpSocket : public std::enable_shared_from_this<ClientUdpSocket> {
 public:
  ClientUdpSocket(EventLoop& loop, const asio::ip::udp::endpoint& server,
                  std::function<void(ByteView)> on_datagram)
      : socket_(loop.context()), server_(server), on_datagram_(std::move(on_datagram)) {}

  void open() {
    std::error_code error;
    socket_.open(server_.protocol(), error);
    if (!error) socket_.non_blocking(true, error);
    if (!error) socket_.bind({server_.protocol(), 0}, error);
    if (error) return close();
    receive_next();
  }

  void send(ByteView datagram) {
    std::error_code error;
    socket_.send_to(asio::buffer(datagram.data(), datagram.size()), server_, 0, error);
    if (error && error != asio::error::would_block) close();
  }

  void close() {
    std::error_code ignored;
    socket_.close(ignored);
  }

  [[nodiscard]] bool is_open() const { return socket_.is_open(); }

 private:
  void receive_next() {
    socket_.async_receive(
        asio::buffer(buffer_),
        [self = shared_from_this()](const std::error_code& error, std::size_t size) {
          if (error && !concerns_one_datagram(error)) return self->close();
          if (!error && self->is_open()) self->on_datagram_({self->buffer_.data(), size});
          if (self->is_open()) self->receive_next();
        });
  }

  asio::ip::udp::socket socket_;
  asio::ip::udp::endpoint server_;
  std::function<void(ByteView)> on_datagram_;
  std::array<std::uint8_t, kMaxDatagramBytes + 1> buffer_{};  // One more shows that it was cut.
};

// A server with too many handshakes under way hangs up without a word, which is all that
// `has_spoken` can tell apart.
std::string sentence_for(CloseReason reason, const std::string& server, bool has_spoken) {
  switch (reason) {
    case CloseReason::closed_here: return fmt::format("You left {}.", server);
    case CloseReason::handshake_failed: return fmt::format("{} is not a Tutti server.", server);
    case CloseReason::handshake_timed_out:
      return fmt::format("Connecting to {} timed out: it is overloaded, or not a Tutti server.",
                         server);
    case CloseReason::message_too_large:
      return fmt::format("{} sent a message that is too large.", server);
    case CloseReason::slow_reader: return fmt::format("{} has stopped listening.", server);
    case CloseReason::closed_by_peer:
    case CloseReason::connection_lost: break;
  }
  if (!has_spoken) return fmt::format("{} closed the connection at once. It may be full.", server);
  if (reason == CloseReason::closed_by_peer)
    return fmt::format("{} closed the connection.", server);
  return fmt::format("The connection to {} was lost.", server);
}

}  // namespace

// Events hold this state while they run, since a callback may destroy the connection.
class ServerConnection::State : public std::enable_shared_from_this<State> {
 public:
  State(EventLoop& loop, const HostPort& server, const std::optional<KeyPair>& identity,
        Callbacks callbacks, const ConnectOptions& options)
      : loop_(loop),
        server_(server),
        identity_(identity),
        limits_(options.stream),
        callbacks_(std::move(callbacks)) {
    assert(callbacks_.check_server_key);
    dialer_.emplace(loop, server, options, [this](Result<Dialed> dialed) {
      shared_from_this()->on_dialed(std::move(dialed));
    });
  }

  void abandon_stream() {
    dialer_.reset();
    stream_.reset();
    secret_.reset();
  }

  void abandon() {
    abandon_stream();
    opener_.reset();
    if (udp_) udp_->close();
  }

  // Null until the server's key is accepted.
  [[nodiscard]] TlsStream* open_stream() { return secret_ ? &*stream_ : nullptr; }

  [[nodiscard]] const IpAddress& address() const { return address_; }

  void open_channel(ChannelId channel) {
    // Starting the same channel afresh would forget which datagrams were seen.
    if (!secret_ || channel == kNoChannel || (opener_ && opener_->channel() == channel)) return;
    const std::uint32_t next_counter = sealer_ ? sealer_->next_counter() : 0;
    sealer_.emplace(*secret_, DatagramDirection::to_server, channel, next_counter);
    opener_.emplace(*secret_, DatagramDirection::to_client, channel);
  }

  void send_datagram(ByteView payload) {
    if (!opener_) return;
    if (!udp_ || !udp_->is_open()) {
      udp_ = std::make_shared<ClientUdpSocket>(
          loop_, asio::ip::udp::endpoint{to_asio(address_), server_.port},
          [this](ByteView datagram) { shared_from_this()->on_datagram(datagram); });
      udp_->open();
    }
    DatagramBuffer buffer;
    const ByteView datagram = sealer_->seal(payload, buffer);
    if (!datagram.empty()) udp_->send(datagram);
  }

 private:
  void on_dialed(Result<Dialed> dialed) {
    dialer_.reset();
    if (!dialed) return finish(dialed.error());
    address_ = dialed->address;
    TlsStream::Events events{
        [this](const PublicKey& key, const LinkSecret& secret) {
          shared_from_this()->on_handshake(key, secret);
        },
        [this](ByteView message) {
          has_spoken_ = true;
          if (callbacks_.on_message) shared_from_this()->callbacks_.on_message(message);
        },
        [] {},
        [this](CloseReason reason) {
          shared_from_this()->finish({sentence_for(reason, server_.text(), has_spoken_)});
        },
    };
    const std::optional<TlsIdentity> identity{identity_};
    stream_.emplace(loop_, std::move(dialed->socket), TlsRole::client,
                    identity ? &*identity : nullptr, limits_, std::move(events));
  }

  void on_handshake(const PublicKey& key, const LinkSecret& secret) {
    const Status trusted = callbacks_.check_server_key(key);
    if (!stream_) return;  // The callback destroyed the connection.
    if (!trusted) return finish(trusted.error());
    secret_ = secret;
    if (callbacks_.on_open) callbacks_.on_open(key);
  }

  void on_datagram(ByteView datagram) {
    DatagramBuffer buffer;
    const OpenedDatagram opened = opener_->open(datagram, buffer);
    if (opened.verdict == DatagramVerdict::accepted && callbacks_.on_datagram) {
      callbacks_.on_datagram(opened.payload);
    }
  }

  void finish(const Error& error) {
    abandon_stream();
    if (callbacks_.on_close) callbacks_.on_close(error);
  }

  EventLoop& loop_;
  HostPort server_;
  std::optional<KeyPair> identity_;
  StreamLimits limits_;
  Callbacks callbacks_;
  std::optional<Dialer> dialer_;
  IpAddress address_;
  std::optional<TlsStream> stream_;
  std::optional<LinkSecret> secret_;
  bool has_spoken_ = false;
  std::optional<DatagramSealer> sealer_;
  std::optional<DatagramOpener> opener_;
  std::shared_ptr<ClientUdpSocket> udp_;
};

ServerConnection::ServerConnection(EventLoop& loop, const HostPort& server,
                                   const std::optional<KeyPair>& identity, Callbacks callbacks,
                                   const ConnectOptions& options)
    : state_(std::make_shared<State>(loop, server, identity, std::move(callbacks), options)) {}

ServerConnection::~ServerConnection() { state_->abandon(); }

void ServerConnection::send(ByteView message) {
  if (TlsStream* const stream = state_->open_stream()) stream->send(message);
}

std::size_t ServerConnection::queued_bytes() const {
  const TlsStream* const stream = state_->open_stream();
  return stream ? stream->queued_bytes() : 0;
}

const IpAddress& ServerConnection::address() const { return state_->address(); }

void ServerConnection::close() {
  if (TlsStream* const stream = state_->open_stream()) stream->close();
}

void ServerConnection::open_channel(ChannelId channel) { state_->open_channel(channel); }
void ServerConnection::send_datagram(ByteView payload) { state_->send_datagram(payload); }

}  // namespace tutti
