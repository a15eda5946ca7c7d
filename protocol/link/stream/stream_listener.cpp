#include "protocol/link/stream_listener.hpp"

#include <map>
#include <set>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <fmt/format.h>

#include "protocol/address/asio_address.hpp"
#include "protocol/link/stream/tls_stream.hpp"

namespace tutti {
namespace {

constexpr Duration kAcceptPause = std::chrono::milliseconds{50};
constexpr std::size_t kSpareStreamsPerKey = 2;

// A set of streams that knows how many each subscriber has.
class StreamCensus {
 public:
  void add(StreamId id, const IpAddress& address) {
    ids_.insert(id);
    ++by_subscriber_[address.subscriber()];
  }

  void remove(StreamId id, const IpAddress& address) {
    if (ids_.erase(id) == 0) return;
    if (--by_subscriber_[address.subscriber()] == 0) by_subscriber_.erase(address.subscriber());
  }

  [[nodiscard]] std::size_t from(const IpAddress& address) const {
    const auto found = by_subscriber_.find(address.subscriber());
    return found == by_subscriber_.end() ? 0 : found->second;
  }

  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] StreamId oldest() const { return *ids_.begin(); }

 private:
  std::set<StreamId> ids_;
  std::map<IpAddress, std::size_t> by_subscriber_;
};

}  // namespace

class StreamListener::State : public std::enable_shared_from_this<State> {
 public:
  State(EventLoop& loop, Socket socket, const KeyPair& identity, const ListenerLimits& limits,
        Callbacks callbacks)
      : loop_(loop),
        acceptor_(loop.context(), asio::ip::tcp::v6(), socket.release()),
        pause_(loop),
        identity_(identity),
        limits_(limits),
        callbacks_(std::move(callbacks)) {
    assert(limits.max_pending_handshakes > 0);
  }

  void accept_next() {
    if (pending_.size() >= limits_.max_pending_handshakes && !oldest_has_had_its_grace()) {
      return accept_after_pause();
    }
    acceptor_.async_accept(newcomer_, [self = shared_from_this()](const std::error_code& error,
                                                                  asio::ip::tcp::socket socket) {
      if (!self->acceptor_.is_open()) return;
      std::error_code release_error;
      Socket accepted{error ? -1 : static_cast<int>(socket.release(release_error))};
      self->on_accept(std::move(accepted));
    });
  }

  void abandon() {
    std::error_code ignored;
    acceptor_.close(ignored);
    pause_.cancel();
    peers_.clear();
  }

  void send(StreamId id, ByteView message) {
    if (TlsStream* const stream = find(id)) {
      counters_.bytes_sent += message.size();
      stream->send(message);
    }
  }

  [[nodiscard]] TlsStream* find(StreamId id) const {
    const auto found = peers_.find(id);
    return found == peers_.end() ? nullptr : found->second.stream.get();
  }

  void set_limits(const ListenerLimits& limits) { limits_ = limits; }
  [[nodiscard]] std::size_t open_streams() const { return open_.size(); }
  [[nodiscard]] const ListenerCounters& counters() const { return counters_; }

 private:
  struct Peer {
    std::unique_ptr<TlsStream> stream;
    IpAddress address;
    Instant accepted_at;
    std::optional<PublicKey> key;  // Once it is open.
    bool is_refused = false;
  };

  void accept_after_pause() {
    pause_.arm_after(kAcceptPause, [this] { accept_next(); });
  }

  [[nodiscard]] bool oldest_has_had_its_grace() const {
    return std::chrono::steady_clock::now() - peers_.at(pending_.oldest()).accepted_at >=
           limits_.handshake_grace;
  }

  [[nodiscard]] bool is_exempt(const IpAddress& address) const {
    return limits_.exempt_loopback && address.is_loopback();
  }

  void on_accept(Socket socket) {
    if (!socket) {
      // Out of descriptors, the newcomer stays queued and the next try would fail at once too.
      ++counters_.accept_errors;
      return accept_after_pause();
    }
    const IpAddress address = from_asio(newcomer_.address());
    if (is_exempt(address) || pending_.from(address) < limits_.max_pending_handshakes_per_address) {
      start_handshake(std::move(socket), address);
    } else {
      ++counters_.refused_address_full;
    }
    accept_next();
  }

  void start_handshake(Socket socket, const IpAddress& address) {
    if (pending_.size() >= limits_.max_pending_handshakes) {
      ++counters_.handshakes_displaced;
      forget(pending_.oldest());
    }
    const StreamId id{++last_id_};
    pending_.add(id, address);
    peers_[id] = {std::make_unique<TlsStream>(loop_, std::move(socket), TlsRole::server, &identity_,
                                              limits_.stream, events_for(id)),
                  address, std::chrono::steady_clock::now()};
  }

  // Each holds this state while it runs, since a callback may destroy the listener.
  TlsStream::Events events_for(StreamId id) {
    return {
        [this, id](const PublicKey& key, const LinkSecret& secret) {
          shared_from_this()->on_handshake(id, {key, peers_.at(id).address, secret});
        },
        [this, id](ByteView message) {
          counters_.bytes_received += message.size();
          if (callbacks_.on_message) shared_from_this()->callbacks_.on_message(id, message);
        },
        [this, id] {
          if (callbacks_.on_drained) shared_from_this()->callbacks_.on_drained(id);
        },
        [this, id](CloseReason reason) { shared_from_this()->on_close(id, reason); },
    };
  }

  void on_handshake(StreamId id, const StreamPeer& peer) {
    if (const Status admitted = admit(peer); !admitted) return refuse(id, admitted.error());
    pending_.remove(id, peer.address);
    open_.add(id, peer.address);
    peers_.at(id).key = peer.key;
    ++counters_.opened;
    if (callbacks_.on_open) callbacks_.on_open(id, peer);
  }

  // It counts as a pending handshake until it is gone, which bounds how many can linger.
  void refuse(StreamId id, const Error& reason) {
    if (!callbacks_.refusal_for) return forget(id);
    Peer& peer = peers_.at(id);
    peer.is_refused = true;
    peer.stream->send(callbacks_.refusal_for(reason));
    peer.stream->close();
  }

  Status admit(const StreamPeer& newcomer) {
    const bool server_full = open_.size() >= limits_.max_connections;
    const bool address_full = !is_exempt(newcomer.address) &&
                              open_.from(newcomer.address) >= limits_.max_connections_per_address;
    if (!server_full && !address_full) return Ok{};

    std::size_t own_streams = 0;
    bool has_one_at_this_address = false;
    for (const auto& [id, peer] : peers_) {
      if (peer.key != newcomer.key) continue;
      ++own_streams;
      has_one_at_this_address |= peer.address.subscriber() == newcomer.address.subscriber();
    }
    const bool is_returning = own_streams >= 1 && own_streams <= kSpareStreamsPerKey;
    if (is_returning && (!address_full || has_one_at_this_address)) return Ok{};
    ++(address_full ? counters_.refused_address_full : counters_.refused_server_full);
    if (!address_full) return Error{"the server is full"};
    return Error{fmt::format("your address has its limit of {} connections",
                             limits_.max_connections_per_address)};
  }

  void on_close(StreamId id, CloseReason reason) {
    const bool was_open = peers_.at(id).key.has_value();
    const bool was_refused = peers_.at(id).is_refused;
    forget(id);
    if (was_refused) return;
    if (!was_open) {
      const bool timed_out = reason == CloseReason::handshake_timed_out;
      ++(timed_out ? counters_.handshakes_timed_out : counters_.handshakes_failed);
      return;
    }
    if (reason == CloseReason::message_too_large) ++counters_.messages_too_large;
    if (reason == CloseReason::slow_reader) ++counters_.slow_readers;
    if (reason == CloseReason::connection_lost) ++counters_.connections_lost;
    if (callbacks_.on_close) callbacks_.on_close(id, reason);
  }

  void forget(StreamId id) {
    const IpAddress address = peers_.at(id).address;
    pending_.remove(id, address);
    open_.remove(id, address);
    peers_.erase(id);
  }

  EventLoop& loop_;
  asio::ip::tcp::acceptor acceptor_;
  asio::ip::tcp::endpoint newcomer_;
  Timer pause_;
  TlsIdentity identity_;
  ListenerLimits limits_;
  Callbacks callbacks_;
  std::map<StreamId, Peer> peers_;
  StreamCensus pending_;
  StreamCensus open_;
  std::uint64_t last_id_ = 0;
  ListenerCounters counters_;
};

StreamListener::StreamListener(EventLoop& loop, Socket socket, const KeyPair& identity,
                               const ListenerLimits& limits, Callbacks callbacks)
    : state_(std::make_shared<State>(loop, std::move(socket), identity, limits,
                                     std::move(callbacks))) {
  state_->accept_next();
}

StreamListener::~StreamListener() { state_->abandon(); }

void StreamListener::send(StreamId stream, ByteView message) { state_->send(stream, message); }

std::size_t StreamListener::queued_bytes(StreamId stream) const {
  const TlsStream* const found = state_->find(stream);
  return found ? found->queued_bytes() : 0;
}

void StreamListener::close(StreamId stream) {
  if (TlsStream* const found = state_->find(stream)) found->close();
}

void StreamListener::set_limits(const ListenerLimits& limits) { state_->set_limits(limits); }
std::size_t StreamListener::open_streams() const { return state_->open_streams(); }
const ListenerCounters& StreamListener::counters() const { return state_->counters(); }

}  // namespace tutti
