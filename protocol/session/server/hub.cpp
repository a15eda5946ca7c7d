#include "protocol/session/server/hub.hpp"

#include <fmt/core.h>

#include "protocol/session/limits.hpp"

// Connections: their coming, limits and going. The rest of the hub is in hub_*.cpp.
namespace tutti {
namespace {

template <class... Kinds>
bool is_any_of(const ClientMessage& message) {
  return (std::holds_alternative<Kinds>(message) || ...);
}

RefusalScope scope_of_refusing(const ClientMessage& message) {
  if (is_any_of<ListBoards, WantBoardPage, WantRunChunk>(message)) return RefusalScope::records;
  return is_any_of<JoinRoom>(message) ? RefusalScope::room : RefusalScope::request;
}

}  // namespace

Hub::Hub(HubConfig config, HubOutput& output) : context_{std::move(config), output} {
  assert(!context_.config.levels.empty() && context_.config.max_room_members <= kMaxRoomMembers);
  open_standing_rooms();
}

void Hub::open(PeerId id, const PublicKey& key, PeerAddress address, Instant now) {
  peers_.emplace(
      id, Peer{id, {.key = key}, std::move(address), now, now, TokenBucket{context_.config.chat}});
}

bool Hub::is_welcome(PeerId id) const {
  const auto found = peers_.find(id);
  return found != peers_.end() && found->second.is_welcome;
}

void Hub::close(PeerId id, Instant now) {
  const auto found = peers_.find(id);
  if (found == peers_.end()) return;
  const Peer& peer = found->second;
  if (peer.room != nullptr) peer.room->lose_connection(id, now);
  if (peer.is_welcome) by_key_.erase(peer.player.key);
  door_.withdraw(id);
  peers_.erase(found);
}

void Hub::send(PeerId id, const ServerMessage& message) {
  context_.output.send(id, encode_server_message(message));
}

void Hub::refuse(PeerId id, RefusalScope scope, std::string reason) {
  send(id, Refusal{scope, std::move(reason)});
}

void Hub::note_refusal(const Peer& peer, const std::string& reason, Instant now) {
  if (peer.is_welcome) {
    return context_.output.note(fmt::format("peer {} is refused: {}", peer.id.value, reason));
  }
  if (!logged_refusals_.take(now)) {
    ++unlogged_refusals_;
    return;
  }
  std::string line = fmt::format("peer {} from {} with key {} is refused: {}", peer.id.value,
                                 peer.address.text, peer.player.key.hex(), reason);
  if (const std::uint64_t unlogged = std::exchange(unlogged_refusals_, 0); unlogged > 0) {
    line += fmt::format(" ({} more were refused since the last such line)", unlogged);
  }
  context_.output.note(std::move(line));
}

void Hub::expel(PeerId id, std::string reason, Instant now) {
  note_refusal(peers_.at(id), reason, now);
  refuse(id, RefusalScope::connection, std::move(reason));
  context_.output.hang_up(id);
  close(id, now);
}

bool Hub::is_within_rate(Peer& peer, const ClientMessage& message, Instant now) {
  // These are dropped when over their own rate, since a stalled connection delivers them in bursts.
  if (std::holds_alternative<Tunnelled>(message)) return true;
  if (is_any_of<WantChunk, LevelChunk, WantRunChunk>(message)) return peer.chunks.take(now);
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
  if (!decoded || is_hello == peer.is_welcome || peer.waiting_hello) {
    ++context_.counters.malformed_messages;
    return expel(id, decoded ? "a hello must come first, and once" : decoded.error().message, now);
  }
  if (!is_within_rate(peer, *decoded, now)) {
    ++context_.counters.floods;
    return expel(id, "too many requests", now);
  }
  const Status handled = std::visit([&](auto& body) { return handle(peer, body, now); }, *decoded);
  if (handled) return;
  if (is_hello) return expel(id, handled.error().message, now);
  refuse(id, scope_of_refusing(*decoded), handled.error().message);
}

void Hub::advance_to(Instant now) {
  attend_door(now);
  wrong_passwords_.forget_the_forgiven(now);
  std::vector<PeerId> silent;
  for (auto& [id, peer] : peers_) {
    if (now - peer.heard_at > kSilenceLimit) silent.push_back(id);
    if (peer.upload) advance_upload(peer, now);
  }
  for (const PeerId id : silent) {
    // No refusal: should they still be there, they are welcome to connect again.
    ++context_.counters.timeouts;
    context_.output.hang_up(id);
    close(id, now);
  }
  report_faults_of_config();
  enforce_allow_list(now);  // Before a room can seat them in its next match.
  for (auto& [name, room] : rooms_) {
    for (const PeerId id : room.remove_the_kicked(now)) turn_out_of_room(id, room);
    room.advance_to(now);
  }
  std::erase_if(rooms_, [](const auto& entry) { return entry.second.is_deserted(); });
}

Room* Hub::room_of(const PublicKey& key) {
  for (auto& [name, room] : rooms_) {
    if (room.has_member(key)) return &room;
  }
  return nullptr;
}

void Hub::match_ended(MatchNumber match, const MatchOutcome& outcome, bool saved) {
  may_hold_the_unlisted_ = true;
  for (auto& [name, room] : rooms_) {
    if (room.match_number() == match) room.match_ended(outcome, saved);
  }
}

std::size_t Hub::running_matches() const {
  return std::ranges::count_if(
      rooms_, [](const auto& entry) { return entry.second.match_number().has_value(); });
}

}  // namespace tutti
