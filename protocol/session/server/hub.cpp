#include "protocol/session/server/hub.hpp"

#include <fmt/core.h>

#include "protocol/session/limits.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/text.hpp"

// Connections: their coming, greeting, limits and going. Their requests are in hub_requests.cpp.
namespace tutti {

Hub::Hub(HubConfig config, HubOutput& output) : context_{std::move(config), output} {
  assert(!context_.config.levels.empty() && context_.config.max_room_members <= kMaxRoomMembers);
}

void Hub::open(PeerId id, const PublicKey& key, Origin origin, Instant now) {
  peers_.emplace(id,
                 Peer{id, {.key = key}, std::move(origin), now, TokenBucket{context_.config.chat}});
}

void Hub::close(PeerId id, Instant now) {
  const auto found = peers_.find(id);
  if (found == peers_.end()) return;
  const Peer& peer = found->second;
  if (peer.room != nullptr) peer.room->lose_connection(id, now);
  if (peer.is_welcome) by_key_.erase(peer.player.key);
  peers_.erase(found);
}

void Hub::send(PeerId id, const ServerMessage& message) {
  context_.output.send(id, encode_server_message(message));
}

void Hub::refuse(PeerId id, RefusalScope scope, std::string reason) {
  send(id, Refusal{scope, std::move(reason)});
}

void Hub::expel(PeerId id, std::string reason, Instant now) {
  context_.output.note(fmt::format("peer {} is refused: {}", id.value, reason));
  refuse(id, RefusalScope::connection, std::move(reason));
  context_.output.hang_up(id);
  close(id, now);
}

bool Hub::is_within_rate(Peer& peer, const ClientMessage& message, Instant now) {
  // These are dropped when over their own rate, since a stalled connection delivers them in bursts.
  if (std::holds_alternative<Tunnelled>(message)) return true;
  if (std::holds_alternative<WantChunk>(message) || std::holds_alternative<LevelChunk>(message)) {
    return peer.chunks.take(now);
  }
  const auto* request = std::get_if<Request>(&message);
  const bool is_dear = std::holds_alternative<DesyncNotice>(message) ||
                       (request != nullptr && *request == Request::list_rooms);
  return peer.requests.take(now, is_dear ? 10 : 1);
}

void Hub::receive(PeerId id, ByteView message, Instant now) {
  const auto found = peers_.find(id);
  if (found == peers_.end()) return;
  Peer& peer = found->second;
  peer.heard_at = now;

  Result<ClientMessage> decoded = decode_client_message(message);
  const bool is_hello = decoded && std::holds_alternative<Hello>(*decoded);
  if (!decoded || is_hello == peer.is_welcome) {
    ++counters_.malformed_messages;
    return expel(id, decoded ? "a hello must come first, and once" : decoded.error().message, now);
  }
  if (!is_within_rate(peer, *decoded, now)) {
    ++counters_.floods;
    return expel(id, "too many requests", now);
  }
  const Status handled = std::visit([&](auto& body) { return handle(peer, body, now); }, *decoded);
  if (handled) return;
  if (is_hello) return expel(id, handled.error().message, now);
  const bool is_join = std::holds_alternative<JoinRoom>(*decoded);
  refuse(id, is_join ? RefusalScope::room : RefusalScope::request, handled.error().message);
}

Status Hub::check_hello(const Peer& peer, const Hello& hello) {
  const HubConfig& config = context_.config;
  if (hello.protocol_version != kProtocolVersion || hello.rules_version != kRulesVersion) {
    const bool is_older =
        hello.protocol_version < kProtocolVersion || hello.rules_version < kRulesVersion;
    return Error{fmt::format(
        "the server has protocol version {} and rules {}, and your game has {} and {}: {}",
        kProtocolVersion, kRulesVersion, hello.protocol_version, hello.rules_version,
        is_older ? "update your game" : "the server needs an update")};
  }
  if (!config.password.empty() && !is_same_secret(hello.password, config.password)) {
    return Error{hello.password.empty() ? "this server needs a password" : "wrong server password"};
  }
  if (by_key_.size() >= config.max_connections && !by_key_.contains(peer.player.key) &&
      room_of(peer.player.key) == nullptr) {
    return Error{fmt::format("the server is full: it holds {}", config.max_connections)};
  }
  return Ok{};
}

Status Hub::handle(Peer& peer, Hello& hello, Instant now) {
  if (Status allowed = check_hello(peer, hello); !allowed) return allowed;
  if (const auto earlier = by_key_.find(peer.player.key); earlier != by_key_.end()) {
    expel(earlier->second, "your key has connected again from elsewhere", now);
  }
  by_key_.emplace(peer.player.key, peer.id);
  peer.is_welcome = true;
  peer.player.name = trimmed(hello.name).empty() ? "Player" : trimmed(hello.name);
  peer.player.bot = hello.bot;

  const HubConfig& config = context_.config;
  Welcome welcome{peer.id,
                  config.name,
                  config.message_of_the_day,
                  {},
                  static_cast<std::uint32_t>(config.uploads.max_bytes)};
  for (const auto& level : config.levels) {
    if (welcome.levels.size() < kMaxListedLevels) welcome.levels.push_back(level->summary);
  }
  send(peer.id, welcome);
  return Ok{};
}

void Hub::advance_to(Instant now) {
  std::vector<PeerId> silent;
  for (auto& [id, peer] : peers_) {
    if (now - peer.heard_at > kSilenceLimit) silent.push_back(id);
    if (peer.upload) advance_upload(peer, now);
  }
  for (const PeerId id : silent) {
    // No refusal: should they still be there, they are welcome to connect again.
    ++counters_.timeouts;
    context_.output.hang_up(id);
    close(id, now);
  }
  for (auto& [name, room] : rooms_) room.advance_to(now);
  std::erase_if(rooms_, [](const auto& entry) { return entry.second.is_deserted(); });
}

Room* Hub::room_of(const PublicKey& key) {
  for (auto& [name, room] : rooms_) {
    if (room.has_member(key)) return &room;
  }
  return nullptr;
}

void Hub::match_ended(MatchNumber match, const MatchOutcome& outcome, bool saved) {
  for (auto& [name, room] : rooms_) {
    if (room.match_number() == match) room.match_ended(outcome, saved);
  }
}

std::size_t Hub::running_matches() const {
  return std::ranges::count_if(
      rooms_, [](const auto& entry) { return entry.second.match_number().has_value(); });
}

void Hub::wind_down() {
  context_.starts_matches = false;
  for (const auto& [name, room] : rooms_) {
    if (room.match_number()) context_.output.command(*room.match_number(), EndMatch{true});
  }
}

void Hub::dismiss_all(const std::string& reason, Instant now) {
  while (!peers_.empty()) {
    const PeerId id = peers_.begin()->first;
    refuse(id, RefusalScope::connection, reason);
    context_.output.hang_up(id);
    close(id, now);
  }
}

}  // namespace tutti
