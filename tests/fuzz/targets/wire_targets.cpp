#include <set>

#include "protocol/link/query/query_responder.hpp"
#include "protocol/link/sealed_datagram.hpp"
#include "protocol/messages/packets.hpp"
#include "protocol/session/bot_player.hpp"
#include "shared/core/byte_io.hpp"
#include "shared/packed/packed.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/netsim/exchange.hpp"

namespace tutti {
namespace {

const LoadedLevel& exchanged_level() {
  static const LoadedLevel level = sweeping_level(1);
  return level;
}

// Messages that an ordinary match has no use for.
std::vector<ClientMessage> rare_client_messages() {
  const LevelId level = exchanged_level().id;
  const LoadedLevel upload = sweeping_level(2);
  const Bytes packed = pack_level(*upload.level, {});
  const RoomSettings settings{{"first", "first"}, {Mode::coop, 2, 150, Seed{3}}};
  return {
      Request::leave_room,
      JoinRoom{"own", "secret", false, Create::always, settings, {{{1}}, {{{{2}}, 3}}, {{{4}}}}},
      Configure{settings},
      OfferLevel{upload.id},
      LevelChunk{upload.id, static_cast<std::uint32_t>(packed.size()), 0, packed},
      Kick{{1}},
      DesyncNotice{Tick{59}, true},
      Tunnelled{{1}, {1, 2, 3}},
      ListBoards{level},
      WantBoardPage{{level, settings.options, 2}, 10},
      WantRunChunk{{{}, level}, 0},
      Request::start,
      FindRoom{RoomCode::drawn_from(1)}};
}

std::vector<ServerMessage> rare_server_messages() {
  const BoardName board{exchanged_level().id};
  const ListedRun run{.rank = 1, .name = "a", .progress = 1};
  return {Refusal{RefusalScope::request, "no"},
          Pong{},
          WantChunk{board.level},
          Tunnelled{{1}, {1, 2, 3}},
          ListedBoards{board.level, {{board, 1}}},
          ListedPage{{board}, 1, {run}, run},
          RunChunk{{}, 2, 0, {1, 2}},
          RunRank{{}, board, 1, 1, true}};
}

Exchange with_rare_messages(Exchange exchange) {
  constexpr std::chrono::milliseconds kWait{30};
  for (const ClientMessage& message : rare_client_messages()) {
    exchange.push_back({Passage::Way::message_up, kWait, encode_client_message(message)});
  }
  for (const ServerMessage& message : rare_server_messages()) {
    exchange.push_back({Passage::Way::message_down, kWait, encode_server_message(message)});
  }
  return exchange;
}

// A whole match, and a visit to the lobby, with the other side's bytes left out.
std::vector<Bytes> exchange_seeds(bool is_up) {
  const Exchange match = record_exchange(exchanged_level());
  const Exchange lobby{match.begin(), std::ranges::find(match, false, &Passage::is_message)};
  std::vector<Bytes> seeds;
  for (Exchange exchange : {match, with_rare_messages(lobby)}) {
    for (Passage& passage : exchange) {
      if (passage.is_up() != is_up) passage.bytes.clear();
    }
    seeds.push_back(encode_exchange(exchange));
  }
  return seeds;
}

std::vector<Bytes> passage_seeds(bool is_message) {
  std::vector<Bytes> seeds;
  for (const Passage& passage : with_rare_messages(record_exchange(exchanged_level()))) {
    if (passage.is_message() == is_message) seeds.push_back(passage.bytes);
  }
  return seeds;
}

// What was accepted once must be accepted again when it is passed on.
template <class Message>
bool decodes(ByteView input, Result<Message> (*decode)(ByteView), Bytes (*encode)(const Message&)) {
  const Result<Message> message = decode(input);
  if (message) require(static_cast<bool>(decode(encode(*message))));
  return static_cast<bool>(message);
}

bool read_message(ByteView input) {
  const bool is_clients = decodes(input, decode_client_message, encode_client_message);
  return decodes(input, decode_server_message, encode_server_message) || is_clients;
}

// The input's first bytes, as counters, are each let in once, and only while they are recent.
void require_the_window_to_hold(ByteView input) {
  DatagramOpener opener{LinkSecret{}, DatagramDirection::to_server, ChannelId{1}};
  std::set<std::uint32_t> seen;
  ByteReader in{input};
  for (std::size_t left = std::min<std::size_t>(input.size() / 2, 6); left > 0; --left) {
    const std::uint32_t counter = in.fixed<std::uint16_t>();
    DatagramBuffer sealed;
    DatagramBuffer opened;
    DatagramSealer sealer{LinkSecret{}, DatagramDirection::to_server, ChannelId{1}, counter};
    const bool is_fresh =
        seen.insert(counter).second && *seen.rbegin() - counter < DatagramOpener::kReplayWindow;
    require(opener.open(sealer.seal({}, sealed), opened).verdict ==
            (is_fresh ? DatagramVerdict::accepted : DatagramVerdict::replayed));
  }
}

bool read_datagram(ByteView input) {
  require_the_window_to_hold(input);
  static DatagramOpener opener{LinkSecret{}, DatagramDirection::to_server, ChannelId{1}};
  DatagramBuffer opened;
  require(opener.open(input, opened).verdict != DatagramVerdict::accepted);

  PacketCodec codec;
  const bool is_log = codec.decode_log_packet(input).has_value();
  const InputPacket* decoded = codec.decode_input_packet(input);
  if (decoded == nullptr) return is_log;
  PacketCodec other;
  const ByteView encoded = other.encode(*decoded);
  const InputPacket* again = other.decode_input_packet(Bytes{encoded.begin(), encoded.end()});
  require(again != nullptr && *again == *decoded);
  return true;
}

// Whatever one client sends, another stays in step, and the replays hold.
bool talk_to_server(ByteView input) {
  const std::unique_ptr<SimWorld> world = play_to_server(decode_exchange(input), exchanged_level());
  SimClient& bystander = world->clients.front();
  require(!bystander.session().failure());
  require(bystander.match() == nullptr || bystander.match()->desyncs() == 0);
  for (const SimMatch& match : world->server.matches()) {
    require(!match.outcome || world->verify(match).verdict == Verdict::witnessed);
  }
  return std::ranges::count(bystander.session().chat(), "recorded", &ChatLine::name) > 0;
}

bool talk_to_client(ByteView input) {
  LevelCache levels;
  ClientSession session{{}, levels};
  hand_over_to_bot(session, BotStyle::wander, 1);
  play_to_client(decode_exchange(input), session);
  if (session.match() != nullptr) std::ignore = session.match()->frame();
  return session.level() && !session.failure();
}

// Asks again with the challenge, as a server list does.
bool answer_query(ByteView input) {
  const QueryReplies replies{Bytes(300, 'I'), Bytes(300, 'D'), Bytes(300, 'E')};
  QueryResponder responder{{7}, replies};
  const ByteView challenge = responder.answer(input, {}, {});
  if (challenge.empty()) return false;
  require(challenge.size() <= input.size() || responder.counters().answered == 1);
  Bytes again{input.begin(), input.end() - 4};
  append(again, challenge.last(4));
  return responder.answer(again, {}, {}).size() == replies.info.size();
}

std::vector<Bytes> query_seeds() {
  std::vector<Bytes> seeds;
  for (const std::string& query : {std::string{"TSource Engine Query"} + '\0', {"U"}, {"V"}}) {
    const std::string text = "\xff\xff\xff\xff" + query + "\xff\xff\xff\xff";
    seeds.emplace_back(text.begin(), text.end());
  }
  return seeds;
}

}  // namespace

std::vector<FuzzTarget> wire_targets() {
  return {{"message", InputShape::bytes, read_message, [] { return passage_seeds(true); }},
          {"datagram", InputShape::bytes, read_datagram, [] { return passage_seeds(false); }},
          {"server", InputShape::exchange, talk_to_server, [] { return exchange_seeds(true); }},
          {"client", InputShape::exchange, talk_to_client, [] { return exchange_seeds(false); }},
          {"a2s", InputShape::bytes, answer_query, query_seeds}};
}

}  // namespace tutti
