#include "protocol/session/limits.hpp"
#include "protocol/session/server/hub.hpp"

// In a game that a player hosts, a stranger's hello waits until that player answers it.
namespace tutti {

bool Hub::must_knock(const PublicKey& key) {
  const std::optional<PublicKey>& keeper = context_.config.doorkeeper;
  return keeper && key != *keeper && !door_.knows(key) && !is_playing(key);
}

Status Hub::knock(Peer& peer, const Hello& hello, Instant now) {
  const Status waits = door_.knock({peer.id, peer.player}, peer.counted_address(), now);
  if (!waits) return context_.refusal(RefusalCause::not_allowed, waits.error().message);
  peer.waiting_hello = hello;
  refuse(peer.id, RefusalScope::request, "waiting for the host to let you in");
  return Ok{};
}

Status Hub::handle(Peer& peer, AnswerKnock& answer, Instant now) {
  if (peer.player.key != context_.config.doorkeeper) {
    return Error{"only whoever hosts the game can let others in"};
  }
  if (!door_.answer(answer, now)) return Ok{};  // They have given up meanwhile.
  Peer& visitor = peers_.at(answer.peer);
  Hello hello = *std::exchange(visitor.waiting_hello, {});
  visitor.heard_at = now;
  const Status admitted =
      answer.admit ? handle(visitor, hello, now)
                   : context_.refusal(RefusalCause::not_allowed, "the host did not let you in");
  if (!admitted) expel(answer.peer, admitted.error().message, now);
  return Ok{};
}

void Hub::attend_door(Instant now) {
  const std::optional<PublicKey>& keeper_key = context_.config.doorkeeper;
  if (!keeper_key) return;
  std::vector<PeerId> unanswered;
  for (auto& [id, peer] : peers_) {
    if (!peer.waiting_hello || now - peer.heard_at < kPingInterval) continue;
    // A client says nothing until it is welcome, so we keep its connection alive for it.
    peer.heard_at = now;
    send(id, Pong{});
    if (now - peer.opened_at > Door::kPatience) unanswered.push_back(id);
  }
  for (const PeerId id : unanswered) expel(id, "the host did not answer", now);

  const auto keeper = by_key_.find(*keeper_key);
  if (keeper == by_key_.end()) return;
  if (const std::optional<Knocks> knocks = door_.take_news()) send(keeper->second, *knocks);
}

}  // namespace tutti
