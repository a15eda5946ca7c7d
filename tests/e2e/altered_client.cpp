#include "tests/e2e/altered_client.hpp"

#include <stdexcept>

namespace tutti {

AlteredClient::AlteredClient(EventLoop& loop, std::uint16_t port, const Hello& hello, JoinRoom room)
    : session({.hello = hello, .simulation = Simulation::for_a_bot}, levels),
      connection_(
          loop, {"127.0.0.1", port}, identity,
          {.check_server_key = [](const PublicKey&) { return Ok{}; },
           .on_open = [this](const PublicKey&) { session.connection_opened(steady_now()); },
           .on_message = [this](ByteView message) { session.receive(message, steady_now()); },
           .on_datagram =
               [this](ByteView packet) { session.receive_datagram(packet, steady_now()); },
           .on_close = [this](const Error& why) { session.fail(why); }}) {
  session.join(std::move(room));
}

void AlteredClient::update() {
  if (session.failure()) throw std::runtime_error(session.failure()->message);
  session.advance_to(steady_now());
  flush();
}

const MatchEnd* AlteredClient::end() const {
  return session.match() != nullptr ? session.match()->end() : nullptr;
}

void AlteredClient::flush() {
  if (session.channel() && session.channel() != channel_) {
    channel_ = session.channel();
    connection_.open_channel(*channel_);
  }
  for (const Outgoing& outgoing : session.take_outgoing()) {
    if (outgoing.route == Outgoing::Route::datagram) {
      InputPacket packet = *codec_.decode_input_packet(outgoing.bytes);
      if (tamper) tamper(packet);
      if (!is_unplugged) connection_.send_datagram(codec_.encode(packet));
    } else if (!std::holds_alternative<Tunnelled>(*decode_client_message(outgoing.bytes))) {
      connection_.send(outgoing.bytes);  // The tunnel would carry the honest inputs.
    }
  }
}

AlteredClient& AlteredParty::add(const std::string& name, const JoinRoom& room,
                                 std::uint32_t rules_version) {
  return clients_.emplace_back(loop_, port_, Hello{.rules_version = rules_version, .name = name},
                               room);
}

void AlteredParty::gather() {
  run_until_all([](AlteredClient& client) {
    return client.session.self() != nullptr && client.session.self()->has_level;
  });
}

void AlteredParty::start() {
  gather();
  for (AlteredClient& client : clients_) client.session.request(Request::ready);
  run_until_all([](AlteredClient& client) { return client.session.match() != nullptr; });
}

void AlteredParty::play_out() {
  start();
  run_until_all([](AlteredClient& client) { return client.end() != nullptr; });
}

void AlteredParty::run_until_all(const std::function<bool(AlteredClient&)>& is_done) {
  run_until([&] { return std::ranges::all_of(clients_, is_done); });
}

void AlteredParty::run_until(const std::function<bool()>& is_reached) {
  const Instant limit = steady_now() + std::chrono::minutes{2};
  while (!is_reached()) {
    if (steady_now() > limit) throw std::runtime_error("the clients waited in vain");
    loop_.run_for(std::chrono::milliseconds{4});
    for (AlteredClient& client : clients_) client.update();
  }
}

}  // namespace tutti
