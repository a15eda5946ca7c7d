#pragma once

#include "protocol/session/level_transfer.hpp"
#include "protocol/session/server/room.hpp"

namespace tutti {

struct HubCounters {
  std::uint64_t malformed_messages = 0;
  std::uint64_t floods = 0;
  std::uint64_t timeouts = 0;
  std::uint64_t packets_over_rate = 0;
  std::uint64_t desyncs_reported = 0;
};

// The server's end of every connection: who they are, which room they are in, and how much they
// may ask. It holds no socket or clock, and no tick depends on it.
class Hub {
 public:
  static constexpr Duration kAdvanceInterval = std::chrono::milliseconds{20};
  static constexpr Rate kRequestRate{20, 60};  // Past it, the connection is closed.
  static constexpr Rate kJoinRate{1, 8};

  // `output` must outlive it.
  Hub(HubConfig config, HubOutput& output);

  void open(PeerId id, const PublicKey& key, Origin origin, Instant now);
  void receive(PeerId id, ByteView message, Instant now);
  void close(PeerId id, Instant now);
  // Call it about every kAdvanceInterval.
  void advance_to(Instant now);

  void match_ended(MatchNumber match, const MatchOutcome& outcome, bool saved);
  void upload_checked(PeerId from, Result<std::shared_ptr<const OfferedLevel>> level);
  // Ends every match at once, and starts no other.
  void wind_down();
  // Tells everyone why, and hangs up.
  void dismiss_all(const std::string& reason, Instant now);

  [[nodiscard]] std::size_t connections() const { return peers_.size(); }
  [[nodiscard]] std::size_t rooms() const { return rooms_.size(); }
  [[nodiscard]] std::size_t running_matches() const;
  [[nodiscard]] const HubCounters& counters() const { return counters_; }

 private:
  struct Peer {
    PeerId id;
    PlayerInfo player;
    Origin origin;
    Instant heard_at;
    TokenBucket chat;
    TokenBucket requests{kRequestRate};
    TokenBucket joins{kJoinRate};
    TokenBucket chunks{{2 * kChunkRate.per_second, 8 * kChunkRate.burst}};
    TokenBucket packets{Referee::kPacketRate};
    bool is_welcome = false;
    Room* room = nullptr;
    std::optional<LevelDownload> upload;
    Instant upload_deadline;
  };

  // Each fails with what the client is to be told.
  Status handle(Peer& peer, Hello& hello, Instant now);
  Status handle(Peer& peer, JoinRoom& join, Instant now);
  Status handle(Peer& peer, Request request, Instant now);
  static Status handle(Peer& peer, Configure& configure, Instant now);
  Status handle(Peer& peer, Kick& kick, Instant now);
  static Status handle(Peer& peer, Say& say, Instant now);
  static Status handle(Peer& peer, HaveLevel& have, Instant now);
  Status handle(Peer& peer, OfferLevel& offer, Instant now);
  Status handle(Peer& peer, DesyncNotice& notice, Instant now);
  Status handle(Peer& peer, WantChunk& want, Instant now);
  Status handle(Peer& peer, LevelChunk& chunk, Instant now);
  Status handle(Peer& peer, Tunnelled& tunnelled, Instant now);

  [[nodiscard]] static bool is_within_rate(Peer& peer, const ClientMessage& message, Instant now);
  Status check_hello(const Peer& peer, const Hello& hello);
  Result<Room*> find_or_create(const Peer& peer, const JoinRoom& join);
  Status make_way_for_a_room(const Origin& creator);
  Room* room_of(const PublicKey& key);
  [[nodiscard]] RoomList list_rooms() const;
  [[nodiscard]] std::size_t uploads_held() const;
  void advance_upload(Peer& peer, Instant now);
  void send(PeerId id, const ServerMessage& message);
  void refuse(PeerId id, RefusalScope scope, std::string reason);
  void expel(PeerId id, std::string reason, Instant now);

  RoomContext context_;
  std::map<PeerId, Peer> peers_;
  std::map<PublicKey, PeerId> by_key_;  // Of those who are welcome.
  std::map<std::string, Room> rooms_;
  std::size_t uploads_being_checked_ = 0;
  HubCounters counters_;
};

}  // namespace tutti
