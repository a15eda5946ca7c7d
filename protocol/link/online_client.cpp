#include "protocol/link/online_client.hpp"

#include <fmt/format.h>

namespace tutti {
namespace {

constexpr Duration kReconnectPatience = std::chrono::seconds{60};
constexpr Duration kMovePatience = std::chrono::seconds{10};
constexpr Duration kReconnectPause = std::chrono::milliseconds{500};

}  // namespace

OnlineClient::OnlineClient(EventLoop& loop, OnlineOptions options, LevelCache& levels)
    : loop_(loop), options_(std::move(options)), session_(options_.client, levels), retry_(loop) {
  connect();
}

OnlineClient::~OnlineClient() = default;

void OnlineClient::connect() {
  // A connection that was given up lives on for its datagrams, and its stream must go unheard.
  const std::uint64_t number = connections_lost_;
  ServerConnection::Callbacks callbacks{
      .check_server_key = [this](const PublicKey& key) { return check_key(key); },
      .on_open =
          [this](const PublicKey&) {
            session_.connection_opened(loop_.now());
            flush();
          },
      .on_message =
          [this, number](ByteView message) {
            if (number != connections_lost_) return;
            session_.receive(message, loop_.now());
            if (std::optional<NamedServer> next = session_.take_move())
              return move_to(*std::move(next));
            if (session_.is_connected()) give_up_at_.reset();
            flush();
          },
      .on_datagram = [this](ByteView packet) { session_.receive_datagram(packet, loop_.now()); },
      .on_close =
          [this, number](const Error& why) {
            if (number == connections_lost_) on_lost(why);
          }};
  connection_ = std::make_shared<ServerConnection>(loop_, options_.server, options_.identity,
                                                   std::move(callbacks));
}

Status OnlineClient::check_key(const PublicKey& key) {
  Status verdict = Ok{};
  if (options_.server_key && *options_.server_key != key) {
    verdict = Error{fmt::format("{} has the key {}, not the expected {}", options_.server.text(),
                                key.hex(), options_.server_key->hex())};
  } else if (!options_.server_key && options_.known_servers) {
    verdict = options_.known_servers->check(options_.server, key);
  }
  if (verdict) {
    options_.server_key = key;  // A new connection must reach the same server.
  } else {
    if (verdict.error().kind != ErrorKind::unreadable) refused_key_ = key;
    session_.fail(verdict.error());
  }
  return verdict;
}

void OnlineClient::on_lost(const Error& why) {
  ++connections_lost_;
  connection_.reset();
  session_.connection_lost();
  if (is_closing_ || session_.failure()) return;
  if (!session_.server()) return session_.fail(why);
  if (!give_up_at_) give_up_at_ = loop_.now() + kReconnectPatience;
  if (loop_.now() > *give_up_at_) {
    return session_.fail({"the connection was lost and could not be made again: " + why.message});
  }
  retry_.arm_after(kReconnectPause, [this] { connect(); });
}

void OnlineClient::move_to(NamedServer next) {
  next.complete_from(options_.server);
  options_.server = next.address;
  options_.server_key = next.key;
  give_up_at_ = loop_.now() + kMovePatience;
  on_lost({});
}

void OnlineClient::update() {
  const Instant now = loop_.now();
  if (connection_ && session_.is_server_silent(now)) {
    connection_->close();
    on_lost({fmt::format("{} stopped answering", options_.server.text())});
  }
  session_.advance_to(now);
  flush();
  if (session_.failure()) close();
}

void OnlineClient::flush() {
  const std::optional<ChannelId> channel = session_.channel();
  if (connection_ && channel && (channel != channel_ || datagrams_ != connection_)) {
    channel_ = channel;
    datagrams_ = connection_;
    datagrams_->open_channel(*channel);
  }
  for (const Outgoing& outgoing : session_.take_outgoing()) {
    if (outgoing.route == Outgoing::Route::datagram) {
      if (datagrams_) datagrams_->send_datagram(outgoing.bytes);
    } else if (connection_) {
      connection_->send(outgoing.bytes);
    }
  }
}

void OnlineClient::close() {
  if (std::exchange(is_closing_, true)) return;
  retry_.cancel();
  flush();
  datagrams_.reset();
  if (connection_ && session_.is_connected()) {
    connection_->close();
  } else {
    connection_.reset();
  }
}

}  // namespace tutti
