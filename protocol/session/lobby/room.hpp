#pragma once

#include <deque>

#include "protocol/session/hub_output.hpp"
#include "protocol/session/hub_snapshot.hpp"
#include "protocol/session/lobby/playlist.hpp"
#include "protocol/session/lobby/roster.hpp"
#include "protocol/session/lobby/rule_allowance.hpp"

namespace tutti {

// What all the rooms of a server share.
struct RoomContext {
  HubConfig config;
  HubOutput& output;
  MatchNumber latest_match;
  std::uint32_t channels_opened = 0;
  bool is_draining = false;
  HubCounters counters;
  RuleAllowance rule_allowance;
  std::uint64_t rooms_opened = 0;
  std::optional<NamedServer> community;

  // Counts it, and gives what the client is to be told.
  Error refusal(RefusalCause cause, std::string reason) {
    ++counters.refusals[static_cast<std::size_t>(cause)];
    return {std::move(reason)};
  }
  Error draining_refusal() {
    return refusal(RefusalCause::draining,
                   "the server is closing: it takes no new players, and starts no new match");
  }
};

// A lobby that plays one match after another. Each `peer` below must be a connected member.
class Room {
 public:
  // How long a place and a score outlast their connection, unless their owner started the match.
  static constexpr Duration kPlaceKept = std::chrono::seconds{60};
  // How long a disconnected player keeps their vote. They may still be playing over UDP.
  static constexpr Duration kSayKept = std::chrono::seconds{20};
  // How long a player who was kicked in a match stays after it, to be told the result.
  static constexpr Duration kKickedLinger = std::chrono::seconds{10};

  // It leaves just enough time for the clients to set their clocks.
  static constexpr Duration kRestartCountdown = std::chrono::milliseconds{500};
  static constexpr std::size_t kLeaversRemembered = 32;
  // Every line goes to every member, so the members share this rate beside their own.
  static constexpr Rate kChatRate{10, 60};

  Room(std::string name, std::string password, Origin creator, Playlist playlist,
       RoomContext& context);

  // The caller has checked the password. A member takes their place back, full or not.
  Status admit(PeerId peer, const PlayerInfo& player, const IpAddress& address,
               const JoinRoom& join);
  void lose_connection(PeerId peer, Instant now);
  void remove(const PublicKey& key);

  Status handle(PeerId peer, Request request, Instant now);
  Status configure(PeerId peer, RoomSettings settings);
  // Silences the victim, and gives their key. A kick never ends a run, so someone who is playing
  // goes only after the match. They then stay out for as long as the room lasts.
  Result<PublicKey> kick(PeerId peer, PeerId victim);
  // Gives those whose time to go has come.
  [[nodiscard]] std::vector<PeerId> remove_the_kicked(Instant now);
  Status say(PeerId peer, const std::string& text, Instant now);
  Status rename(PeerId peer, const std::string& name, Instant now);
  Status vote_for_level(PeerId peer, const std::string& name, Instant now);
  void has_level(PeerId peer, const LevelId& level);
  void relay(PeerId peer, Tunnelled tunnelled);
  Status play_upload(PeerId peer, std::shared_ptr<const OfferedLevel> level);
  // Fails unless `peer` may change the settings now.
  Status may_configure(PeerId peer) const;

  // Takes up the server's levels, and a standing room's settings, as soon as no match runs.
  void follow_config(std::optional<RoomSettings> standing);
  void set_code(const std::optional<RoomCode>& code);
  // Gives what opens this room again on another server, where `take_up` is given its past.
  [[nodiscard]] JoinRoom reopened_as(std::string name) const;
  void take_up(const RoomPast& past, Instant now);
  void announce(const std::string& text) { broadcast(ChatLine{.text = text}); }
  void tell_rank(const PublicKey& key, const RunRank& rank);

  void advance_to(Instant now);
  void match_ended(const MatchOutcome& outcome, bool saved);

  [[nodiscard]] bool has_member(const PublicKey& key) { return roster_.find(key) != nullptr; }
  [[nodiscard]] bool is_playing(const PublicKey& key);
  // A member, or one of the latest kLeaversRemembered to have left.
  [[nodiscard]] std::optional<PlayerInfo> recent_member(const Fingerprint& fingerprint) const;
  [[nodiscard]] bool is_latest_match(const MatchId& id) const {
    return (match_ && match_->id == id) || (latest_end_ && latest_end_->match == id);
  }
  [[nodiscard]] const std::vector<Member>& members() const { return roster_.members(); }
  [[nodiscard]] std::uint64_t number() const { return number_; }
  [[nodiscard]] PeerId host() const { return roster_.host(); }
  [[nodiscard]] bool is_idle() const;
  [[nodiscard]] bool is_unlisted() const { return playlist_.settings().unlisted; }
  [[nodiscard]] bool is_standing() const { return standing_.has_value(); }
  // Nothing keeps it open, though someone may yet come back.
  [[nodiscard]] bool is_vacant() const;
  [[nodiscard]] bool is_deserted() const { return is_vacant() && roster_.members().empty(); }
  [[nodiscard]] const std::string& password() const { return password_; }
  [[nodiscard]] const Origin& creator() const { return creator_; }
  [[nodiscard]] bool holds_upload() const { return uploaded_ != nullptr; }
  [[nodiscard]] std::optional<MatchNumber> match_number() const;
  [[nodiscard]] const OfferedLevel& level() const { return *playlist_.current(); }
  [[nodiscard]] RoomSummary summary() const;
  [[nodiscard]] RoomSnapshot snapshot(Instant now) const;

 private:
  struct RunningMatch {
    MatchNumber number;
    MatchId id;
    Mode mode;
    Instant started_at;
    bool has_people = false;  // Among those who started.
    std::optional<Duration> max_length;
    bool is_voted_out = false;
  };

  Status check_newcomer(const PlayerInfo& player) const;
  Status check_host(PeerId peer, std::string_view deed) const;
  void restore_from_past(Member& member);
  void make_all_unready();
  void refresh_playlist();
  void forget_the_long_lost(Instant now);
  void set_spectating(Member& member, bool spectating);
  Status vote_to_end(Member& member, Instant now);
  void count_votes_to_end(Instant now);
  [[nodiscard]] bool is_voting_closed(Instant now) const;
  void count_level_votes();
  void clear_level_votes();
  Status restart();
  [[nodiscard]] bool can_play(const Member& member) const;
  [[nodiscard]] bool may_drop_in(const Member& member) const;
  void bench_bots();
  [[nodiscard]] bool may_open_a_board(const MatchHeader& header, Instant now);
  [[nodiscard]] RankingTerms ranking_terms(const MatchHeader& header, Instant now);
  [[nodiscard]] bool are_half_ready() const;
  void consider_starting(Instant now);
  void start_match(Instant now);
  void limit_match(Duration max_length);
  void attach_those_with_the_level();
  void publish(Instant now);
  void broadcast(const ServerMessage& message);

  std::string name_;
  std::string password_;
  Origin creator_;
  std::optional<IpAddress> first_address_;  // Where its first member connected from.
  RoomContext& context_;
  std::uint64_t number_ = ++context_.rooms_opened;
  std::optional<RoomCode> code_;
  Playlist playlist_;
  std::shared_ptr<const OfferedLevel> uploaded_;
  std::optional<RoomSettings> standing_;
  bool is_playlist_stale_ = false;
  Roster roster_;
  std::deque<PublicKey> kicked_;
  std::deque<PlayerInfo> leavers_;  // The latest first.
  RoomPast past_;            // What those who have yet to follow from another server are owed,
  Instant past_kept_until_;  // and for how long.

  std::optional<Instant> start_at_;
  bool host_says_start_ = false;
  bool is_restarting_ = false;
  std::string previous_level_;
  std::optional<RunningMatch> match_;
  std::optional<MatchEnd> latest_end_;

  bool has_changed_ = false;
  Instant publish_not_before_;
  std::vector<MemberState> published_;
  std::uint32_t members_joined_ = 0;
  TokenBucket lines_{kChatRate};
};

}  // namespace tutti
