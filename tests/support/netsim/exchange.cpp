#include "tests/support/netsim/exchange.hpp"

#include "shared/core/byte_io.hpp"

namespace tutti {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kLongestWait{255};
constexpr milliseconds kLongestExchange{30'000};
constexpr milliseconds kAftermath{500};

// The bystander is the host, so a recorded player finds the room as it was.
std::unique_ptr<SimWorld> world_with_bystander(const LoadedLevel& level) {
  HubConfig config = config_with(level);
  config.uploads.max_bytes = std::size_t{1} << 20;
  auto world = std::make_unique<SimWorld>(config, RefereeRules{.countdown = milliseconds{500}});
  SimClient& bystander = world->add_party(1, {.style = BotStyle::idle, .readies = false});
  bystander.after_frame = [&bystander, &matches = world->server.matches()] {
    const std::optional<RoomState>& room = bystander.session().room();
    bystander.options.readies = matches.empty() && room && room->members.size() > 1;
  };
  return world;
}

}  // namespace

Bytes encode_exchange(const Exchange& exchange) {
  Bytes out;
  for (const Passage& passage : exchange) {
    out.push_back(static_cast<std::uint8_t>(passage.way));
    out.push_back(static_cast<std::uint8_t>(passage.wait.count()));
    write_fixed(static_cast<std::uint16_t>(passage.bytes.size()), out);
    append(out, passage.bytes);
  }
  return out;
}

Exchange decode_exchange(ByteView bytes) {
  Exchange exchange;
  ByteReader in{bytes};
  for (milliseconds lasted{}; lasted < kLongestExchange; lasted += exchange.back().wait) {
    const auto way = static_cast<Passage::Way>(in.fixed<std::uint8_t>() % 4);
    const milliseconds wait{in.fixed<std::uint8_t>()};
    const ByteView content = in.take(in.fixed<std::uint16_t>());
    if (in.ran_out()) break;
    exchange.push_back({way, wait, {content.begin(), content.end()}});
  }
  return exchange;
}

Exchange record_exchange(const LoadedLevel& level) {
  const std::unique_ptr<SimWorld> world = world_with_bystander(level);
  SimClient& player = world->add({.client{.hello{.name = "recorded"}}});
  Exchange exchange;
  Instant noted_at = world->clock.now();
  player.tap = [&](bool is_up, Outgoing::Route route, ByteView bytes) {
    const int way = (is_up ? 0 : 2) + (route == Outgoing::Route::datagram ? 1 : 0);
    const auto wait = std::chrono::floor<milliseconds>(world->clock.now() - noted_at);
    noted_at += wait;
    exchange.push_back({static_cast<Passage::Way>(way),
                        std::min(wait, kLongestWait),
                        {bytes.begin(), bytes.end()}});
  };
  const bool has_joined = world->run_until([&] { return player.session().room().has_value(); });
  player.session().say("¡Hola!");
  player.session().request(Request::list_rooms);
  if (!has_joined || !world->play_out()) throw std::runtime_error("the match was not played");
  return exchange;
}

std::unique_ptr<SimWorld> play_to_server(const Exchange& exchange, const LoadedLevel& level) {
  std::unique_ptr<SimWorld> world = world_with_bystander(level);
  const auto channel = std::make_shared<ChannelId>();
  const auto note_channel = [channel](const Bytes& message) {
    const Result<ServerMessage> decoded = decode_server_message(message);
    if (!decoded)
      throw std::logic_error("the server's message is malformed: " + decoded.error().message);
    if (const auto* start = std::get_if<MatchStart>(&*decoded)) *channel = start->channel;
  };
  const PeerId peer =
      world->server.accept(PublicKey{{1}}, {note_channel, [](ChannelId, const Bytes&) {}, [] {}});
  for (const Passage& passage : exchange) {
    world->run_for(passage.wait);
    if (passage.way == Passage::Way::message_up) {
      world->server.hub().receive(peer, passage.bytes, world->clock.now());
    } else if (passage.way == Passage::Way::datagram_up) {
      world->server.receive_datagram(peer, *channel, passage.bytes);
    }
  }
  world->run_for(kAftermath);
  return world;
}

void play_to_client(const Exchange& exchange, ClientSession& session) {
  Instant now{std::chrono::hours{1}};
  const auto pass = [&](milliseconds wait) {
    if (wait.count() == 0) return;
    session.advance_to(now += wait);
    std::ignore = session.take_outgoing();
  };
  session.join({});
  session.connection_opened(now);
  for (const Passage& passage : exchange) {
    pass(passage.wait);
    if (passage.way == Passage::Way::message_down) session.receive(passage.bytes, now);
    if (passage.way == Passage::Way::datagram_down) session.receive_datagram(passage.bytes, now);
  }
  pass(kAftermath);
}

}  // namespace tutti
