#include "protocol/session/lobby/peers.hpp"

#include <fmt/format.h>

#include "protocol/session/limits.hpp"
#include "shared/core/names.hpp"
#include "shared/core/text.hpp"

namespace tutti {

std::string player_name_from(std::string name) {
  constexpr std::string_view kHostsMark = "★";
  for (auto at = name.find(kHostsMark); at != std::string::npos; at = name.find(kHostsMark, at)) {
    name.replace(at, kHostsMark.size(), " ");
  }
  name = visible_name(name);
  return name.empty() ? "Player" : name;
}

void Peers::open(PeerId id, const PublicKey& key, PeerAddress address, Instant now) {
  peers_.emplace(
      id, Peer{id, {.key = key}, std::move(address), now, now, TokenBucket{context_.config.chat}});
}

void Peers::welcome(Peer& peer, Instant now) {
  if (const Peer* earlier = find(peer.player.key)) {
    expel(earlier->id, "your key has connected again from elsewhere", now);
  }
  by_key_.emplace(peer.player.key, peer.id);
  peer.is_welcome = true;
}

void Peers::close(PeerId id, Instant now) {
  const auto found = peers_.find(id);
  if (found == peers_.end()) return;
  const Peer& peer = found->second;
  if (peer.room != nullptr) peer.room->lose_connection(id, now);
  if (peer.is_welcome) by_key_.erase(peer.player.key);
  on_close_(id);
  peers_.erase(found);
}

void Peers::drop_the_silent(Instant now) {
  // Looking at thousands of peers on every turn would cost a tenth of a core.
  if (now < next_look_for_silence_) return;
  next_look_for_silence_ = now + std::chrono::milliseconds{500};
  std::vector<PeerId> silent;
  for (const auto& [id, peer] : peers_) {
    if (now - peer.heard_at > kSilenceLimit) silent.push_back(id);
  }
  // They get no refusal: should they still be there, they are welcome to connect again.
  for (const PeerId id : silent) hang_up(id, now);
  context_.counters.timeouts += silent.size();
}

void Peers::send(PeerId id, const ServerMessage& message) {
  context_.output.send(id, encode_server_message(message));
}

void Peers::refuse(PeerId id, RefusalScope scope, std::string reason) {
  send(id, Refusal{scope, std::move(reason)});
}

void Peers::note_refusal(const Peer& peer, const std::string& reason, Instant now) {
  if (peer.is_welcome) {
    return context_.output.note(fmt::format("peer {} is refused: {}", peer.id.value, reason));
  }
  if (!logged_refusals_.take(now)) {
    ++unlogged_refusals_;
    return;
  }
  std::string line = fmt::format("peer {} from {} with key {} is refused: {}", peer.id.value,
                                 peer.address.ip.text(), peer.player.key.hex(), reason);
  if (const std::uint64_t unlogged = std::exchange(unlogged_refusals_, 0); unlogged > 0) {
    line += fmt::format(" ({} more were refused since the last such line)", unlogged);
  }
  context_.output.note(std::move(line));
}

void Peers::expel(PeerId id, std::string reason, Instant now) {
  note_refusal(peers_.at(id), reason, now);
  refuse(id, RefusalScope::connection, std::move(reason));
  hang_up(id, now);
}

void Peers::hang_up(PeerId id, Instant now) {
  context_.output.hang_up(id);
  close(id, now);
}

Peer* Peers::find(PeerId id) {
  const auto found = peers_.find(id);
  return found != peers_.end() ? &found->second : nullptr;
}

Peer* Peers::find(const PublicKey& key) {
  const auto found = by_key_.find(key);
  return found != by_key_.end() ? find(found->second) : nullptr;
}

}  // namespace tutti
