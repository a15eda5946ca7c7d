#include "tests/support/netsim/sim_client.hpp"

namespace tutti {

using namespace std::chrono_literals;

SimClient::SimClient(FakeClock& clock, Random& random, SimServer& server, SimClientOptions wanted)
    : options(std::move(wanted)),
      up(clock, random, options.weather),
      down(clock, random, options.weather),
      clock_(clock),
      server_(server),
      temperament_(random.bits()),
      clock_offset_(random.whole(0, 1'000'000) * 997ms) {
  for (std::uint8_t& byte : key_.bytes) byte = static_cast<std::uint8_t>(random.bits());
  start();
  clock_.after(random.whole(0, 16'000) * 1us, [this] { frame(); });
}

Instant SimClient::own_time() const {
  const auto gained = clock_.now().time_since_epoch() * options.clock_drift;
  return clock_.now() + clock_offset_ + std::chrono::duration_cast<Duration>(gained);
}

void SimClient::start() {
  crash();
  is_running_ = true;
  session_ = std::make_unique<ClientSession>(options.client, levels_);
  hand_over_to_bot(*session_, options.style, temperament_);
  if (options.join) session_->join(*options.join);
  connect_at_ = clock_.now();
}

void SimClient::crash() {
  if (connection_) connection_->is_open_here = false;
  connection_.reset();
  datagrams_.reset();
  is_running_ = false;
}

void SimClient::send_to_server(std::size_t size, SimRoute::Deliver deliver) {
  up.send_on_stream(size, [this, deliver = std::move(deliver)] { server_.when_awake(deliver); });
}

void SimClient::connect() {
  connection_ = std::make_shared<Connection>();
  send_to_server(0, [this, connection = connection_] {
    connection->peer = server_.accept(key_, line_for(connection), options.origin, options.address);
    down.send_on_stream(0, [this, connection] {
      if (!connection->is_open_here) return;
      connection->has_shaken_hands = true;
      session_->connection_opened(own_time());
      flush();
    });
  });
}

SimLine SimClient::line_for(const std::shared_ptr<Connection>& connection) {
  const auto send = [this, connection](Bytes message) {
    if (!connection->is_open_there) return;
    const std::size_t size = message.size();
    down.send_on_stream(size, [this, connection, message = std::move(message)] {
      if (!connection->is_open_here) return;
      tap(false, Outgoing::Route::stream, message);
      session_->receive(message, own_time());
      flush();
    });
  };
  const auto send_datagram = [this, connection](ChannelId channel, Bytes packet) {
    const std::size_t size = packet.size();
    down.send_datagram(size, [this, connection, channel, packet = std::move(packet)] {
      if (datagrams_ != connection || channel_ != channel) return;
      tap(false, Outgoing::Route::datagram, packet);
      session_->receive_datagram(packet, own_time());
    });
  };
  const auto hang_up = [this, connection] {
    connection->is_open_there = false;
    down.send_on_stream(0, [this, connection] {
      if (connection->is_open_here) on_lost();
    });
  };
  return {send, send_datagram, hang_up};
}

void SimClient::cut_stream() {
  if (!connection_) return;
  send_to_server(0, [this, connection = connection_] {
    connection->is_open_there = false;
    server_.hub().close(connection->peer, clock_.now());
  });
  on_lost();
}

void SimClient::on_lost() {
  std::exchange(connection_, nullptr)->is_open_here = false;
  session_->connection_lost();
  if (!session_->failure()) connect_at_ = clock_.now() + 500ms;
}

void SimClient::frame() {
  clock_.after(options.frame, [this] { frame(); });
  if (!is_running_ || clock_.now() < stalled_until_) return;
  latest_frame_ = clock_.now();
  if (connect_at_ && clock_.now() >= *connect_at_) {
    connect_at_.reset();
    connect();
  }
  if (session_->is_server_silent(own_time())) cut_stream();
  if (options.readies) ready_.press(*session_, own_time());
  session_->advance_to(own_time());
  flush();
  if (after_frame) after_frame();
}

void SimClient::flush() {
  if (connection_ && session_->channel()) {
    datagrams_ = connection_;
    channel_ = *session_->channel();
  }
  for (Outgoing& outgoing : session_->take_outgoing()) {
    tap(true, outgoing.route, outgoing.bytes);
    if (outgoing.route == Outgoing::Route::datagram) {
      send_raw_datagram(std::move(outgoing.bytes));
    } else {
      send_raw(std::move(outgoing.bytes));
    }
  }
}

void SimClient::send_raw(Bytes message) {
  if (!connection_ || !connection_->has_shaken_hands) return;
  const std::size_t size = message.size();
  send_to_server(size, [this, connection = connection_, message = std::move(message)] {
    if (connection->is_open_there) server_.hub().receive(connection->peer, message, clock_.now());
  });
}

void SimClient::send_raw_datagram(Bytes packet) {
  if (!datagrams_) return;
  const std::size_t size = packet.size();
  up.send_datagram(size,
                   [this, peer = datagrams_->peer, channel = channel_, packet = std::move(packet)] {
                     server_.receive_datagram(peer, channel, packet);
                   });
}

}  // namespace tutti
