#pragma once

#include <functional>

#include "protocol/session/hub.hpp"
#include "protocol/session/lobby/room.hpp"
#include "protocol/session/run_transfer.hpp"

namespace tutti {

// The name that a server gives a player who asks for that one.
[[nodiscard]] std::string player_name_from(std::string name);

// One connection to the hub.
struct Peer {
  PeerId id;
  PlayerInfo player;
  PeerAddress address;
  Instant opened_at;
  Instant heard_at;
  TokenBucket chat;
  TokenBucket requests{Hub::kRequestRate};
  TokenBucket joins{Hub::kJoinRate};
  TokenBucket chunks{{2 * kChunkRate.per_second, 8 * kChunkRate.burst}};
  TokenBucket packets{Referee::kPacketRate};
  TokenBucket board_queries{kBoardQueryRate.doubled()};
  TokenBucket run_chunks{kRunChunkRate.doubled()};
  std::size_t look_ups = 0;
  bool is_welcome = false;
  Room* room = nullptr;
  std::optional<LevelDownload> upload;
  Instant upload_deadline;
  std::optional<Hello> waiting_hello;  // It awaits the doorkeeper's answer.

  // Even an address that is exempt from the other limits must not guess or pester.
  [[nodiscard]] std::string counted_address() const {
    return address.origin.empty() ? address.ip.text() : address.origin;
  }
};

// The hub's connections, and the ways to speak to them and to end them.
class Peers {
 public:
  Peers(RoomContext& context, std::function<void(PeerId)> on_close)
      : context_(context), on_close_(std::move(on_close)) {}

  void open(PeerId id, const PublicKey& key, PeerAddress address, Instant now);
  // A key has one connection, so this expels an earlier one.
  void welcome(Peer& peer, Instant now);
  void close(PeerId id, Instant now);
  void drop_the_silent(Instant now);

  void send(PeerId id, const ServerMessage& message);
  void refuse(PeerId id, RefusalScope scope, std::string reason);
  // Logs the reason, tells it to the peer, and hangs up.
  void expel(PeerId id, std::string reason, Instant now);
  void hang_up(PeerId id, Instant now);

  [[nodiscard]] Peer* find(PeerId id);
  // Finds only those who are welcome.
  [[nodiscard]] Peer* find(const PublicKey& key);
  [[nodiscard]] std::size_t welcome_count() const { return by_key_.size(); }
  [[nodiscard]] std::map<PeerId, Peer>& all() { return peers_; }

 private:
  void note_refusal(const Peer& peer, const std::string& reason, Instant now);

  RoomContext& context_;
  std::function<void(PeerId)> on_close_;
  std::map<PeerId, Peer> peers_;
  std::map<PublicKey, PeerId> by_key_;
  TokenBucket logged_refusals_{Hub::kLoggedRefusalRate};
  std::uint64_t unlogged_refusals_ = 0;
  Instant next_look_for_silence_;
};

}  // namespace tutti
