#pragma once

#include "protocol/session/run_transfer.hpp"
#include "protocol/session/server/door.hpp"
#include "protocol/session/server/room.hpp"

namespace tutti {

// Where a connection comes from.
struct PeerAddress {
  AddressBytes bytes{};
  Origin origin;
  std::string text;  // For the log.
};

// The server's end of every connection: who they are, which room they are in, and how much they
// may ask. It holds no socket or clock, and no tick depends on it.
class Hub {
 public:
  static constexpr Duration kAdvanceInterval = std::chrono::milliseconds{20};
  static constexpr Rate kRequestRate{20, 60};  // Past it, the connection is closed.
  static constexpr Rate kJoinRate{1, 8};
  // An address may give this many wrong passwords at once, and then one in each interval.
  static constexpr int kWrongPasswordBurst = 5;
  static constexpr Duration kWrongPasswordInterval = std::chrono::seconds{10};
  // Anyone can be refused as often as they like, so only this many refusals reach the log.
  static constexpr Rate kLoggedRefusalRate{0.1, 10};
  // Past these, a question about the records is refused.
  static constexpr std::size_t kMaxLookUps = 512;  // Unanswered at once.
  static constexpr std::size_t kMaxLookUpsOfOnePeer = 24;
  static constexpr Rate kRunChunkRateOfAll{256, 256};  // 16 MiB a second.

  // `output` must outlive it.
  Hub(HubConfig config, HubOutput& output);

  void open(PeerId id, const PublicKey& key, PeerAddress address, Instant now);
  void receive(PeerId id, ByteView message, Instant now);
  void close(PeerId id, Instant now);
  // Call it about every kAdvanceInterval.
  void advance_to(Instant now);

  void match_ended(MatchNumber match, const MatchOutcome& outcome, bool saved);
  void upload_checked(PeerId from, Result<std::shared_ptr<const OfferedLevel>> level);
  void looked_up(PeerId asker, Result<RecordsAnswer> answer);
  // Before or after `match_ended`. A player who is away is told on coming back.
  void run_ranked(const PublicKey& player, const RunRank& rank);

  // ---- For the operator
  // A running match keeps its level, options and players. Lower limits put nobody out.
  void reconfigure(HubConfig config);
  // Replaces all bans, and puts out whoever is under one, even from a match.
  void set_bans(std::vector<HubBan> bans, Instant now);
  // While draining, no match starts and only those who have a place in a room get in.
  void set_draining(bool draining);
  // To everyone, or to one room. Gives how many were told.
  Result<int> say(std::string_view text, const std::optional<std::string>& room = {});
  // They lose their place and avatar, but may connect again.
  void kick(const PublicKey& key, std::string_view reason, Instant now);
  // Ends every match at once, and starts no other.
  void wind_down();
  // Tells everyone why, and hangs up.
  void dismiss_all(const std::string& reason, Instant now);

  [[nodiscard]] std::size_t connections() const { return peers_.size(); }
  [[nodiscard]] bool is_welcome(PeerId id) const;
  [[nodiscard]] std::size_t rooms() const { return rooms_.size(); }
  [[nodiscard]] std::size_t running_matches() const;
  [[nodiscard]] const HubCounters& counters() const { return context_.counters; }
  [[nodiscard]] bool is_draining() const { return context_.is_draining; }
  [[nodiscard]] HubSnapshot snapshot(Instant now) const;

 private:
  struct Peer {
    PeerId id;
    PlayerInfo player;
    PeerAddress address;
    Instant opened_at;
    Instant heard_at;
    TokenBucket chat;
    TokenBucket requests{kRequestRate};
    TokenBucket joins{kJoinRate};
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
      if (!address.origin.empty()) return address.origin;
      return {address.bytes.begin(), address.bytes.end()};
    }
  };

  // A password, and how to speak of it.
  struct Lock {
    std::string_view password;
    RefusalCause cause;
    std::string if_missing;
    std::string if_wrong;
  };

  // Each fails with what the client is to be told.
  Status handle(Peer& peer, Hello& hello, Instant now);
  Status handle(Peer& peer, JoinRoom& join, Instant now);
  Status handle(Peer& peer, Request request, Instant now);
  static Status handle(Peer& peer, Configure& configure, Instant now);
  Status handle(Peer& peer, Kick& kick, Instant now);
  Status handle(Peer& peer, Say& say, Instant now);
  static Status handle(Peer& peer, HaveLevel& have, Instant now);
  Status handle(Peer& peer, OfferLevel& offer, Instant now);
  Status handle(Peer& peer, DesyncNotice& notice, Instant now);
  Status handle(Peer& peer, WantChunk& want, Instant now);
  Status handle(Peer& peer, LevelChunk& chunk, Instant now);
  Status handle(Peer& peer, Tunnelled& tunnelled, Instant now);
  Status handle(Peer& peer, ListBoards& list, Instant now);
  Status handle(Peer& peer, WantBoardPage& want, Instant now);
  Status handle(Peer& peer, WantRunChunk& want, Instant now);
  Status handle(Peer& peer, AnswerKnock& answer, Instant now);

  [[nodiscard]] static bool is_within_rate(Peer& peer, const ClientMessage& message, Instant now);
  Status check_hello(const Peer& peer, const Hello& hello, Instant now);
  Status check_password(const Peer& peer, const Lock& lock, std::string_view given, Instant now);
  [[nodiscard]] bool must_knock(const PublicKey& key);
  Status knock(Peer& peer, const Hello& hello, Instant now);
  void attend_door(Instant now);
  [[nodiscard]] Welcome welcome_for(PeerId id) const;
  [[nodiscard]] bool is_playing(const PublicKey& key);
  [[nodiscard]] std::vector<PlayerSnapshot> players(Instant now) const;
  void put_out(const PublicKey& key, RefusalCause cause, std::string reason, Instant now);
  void enforce_allow_list(Instant now);
  void open_standing_rooms();
  void report_faults_of_config();
  Status admit_look_up(const Peer& peer, bool is_within_rate);
  Status ask_about_boards(Peer& peer, RecordsQuery query, Instant now);
  void look_up(Peer& peer, RecordsQuery query);
  Result<Room*> find_or_create(const Peer& peer, const JoinRoom& join);
  Status unlock_room(const Peer& peer, const JoinRoom& join, Instant now);
  void turn_out_of_room(PeerId id, const Room& room);
  Status make_way_for_a_room(const Origin& creator);
  Room* room_of(const PublicKey& key);
  [[nodiscard]] RoomList list_rooms() const;
  [[nodiscard]] std::size_t uploads_held() const;
  void advance_upload(Peer& peer, Instant now);
  void send(PeerId id, const ServerMessage& message);
  void refuse(PeerId id, RefusalScope scope, std::string reason);
  void note_refusal(const Peer& peer, const std::string& reason, Instant now);
  void expel(PeerId id, std::string reason, Instant now);

  RoomContext context_;
  std::map<PeerId, Peer> peers_;
  std::map<PublicKey, PeerId> by_key_;  // Of those who are welcome.
  std::map<std::string, Room> rooms_;
  std::size_t uploads_being_checked_ = 0;
  std::size_t look_ups_ = 0;
  TokenBucket run_chunks_{kRunChunkRateOfAll};
  HubBans bans_;
  Door door_;
  AttemptLimiter wrong_passwords_{kWrongPasswordBurst, kWrongPasswordInterval};
  TokenBucket logged_refusals_{kLoggedRefusalRate};
  std::uint64_t unlogged_refusals_ = 0;
  bool is_config_new_ = true;
  bool may_hold_the_unlisted_ = false;  // Someone here may be off the allow list.
  bool is_winding_down_ = false;
};

}  // namespace tutti
