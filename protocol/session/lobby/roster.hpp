#pragma once

#include "protocol/session/bans.hpp"
#include "protocol/session/hub_output.hpp"

namespace tutti {

struct Member {
  struct Attachment {
    MatchNumber match;
    ChannelId channel;
  };

  PlayerInfo player;
  PeerId peer;
  IpAddress address{};
  // When their connection was lost. Their place is kept for a while.
  std::optional<Instant> lost_at;
  std::optional<LevelId> level;  // The one they have.
  int score = 0;
  bool spectator = false;
  bool companion = false;  // See JoinRoom.
  bool ready = false;
  // A person was ready or playing when this member came, and the host has set no rules since.
  bool came_unseen = false;
  bool benched = false;  // This bot sits the next team match out; see Room::bench_bots.
  // A kicked player stays until then, so as to finish their run and get its result.
  std::optional<Instant> kicked_until;

  // These three concern the running match.
  bool seated = false;
  bool started = false;  // Seated from the start, and so owed their place until the end.
  bool voted_to_end = false;

  std::optional<Attachment> attachment;  // To the latest match that this connection was sent.
  std::optional<RunRank> latest_rank;
  std::optional<MatchId> awaited_rank;
  std::uint32_t number = 0;  // It rises in the order of joining.
  std::string level_vote;
  bool knows_room = false;  // This connection has the room's state, and needs only changes.

  [[nodiscard]] bool is_connected() const { return !lost_at; }
  [[nodiscard]] bool watches() const { return spectator || benched || kicked_until; }
  // A window has one voice, however many play in it.
  [[nodiscard]] bool speaks_for_people() const { return !player.bot && !companion; }
  [[nodiscard]] bool wants_to_play() const { return is_connected() && !watches(); }
};

// Who is in a room, in the order of their joining, and which of them is its host.
class Roster {
 public:
  [[nodiscard]] std::vector<Member>& members() { return members_; }
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  [[nodiscard]] Member* find(const PublicKey& key);
  [[nodiscard]] Member* find(PeerId peer);

  [[nodiscard]] int count(const auto& is_wanted) const {
    return static_cast<int>(std::ranges::count_if(members_, is_wanted));
  }
  // Those who are here, or are owed their place.
  [[nodiscard]] int places_taken() const;

  [[nodiscard]] PeerId host() const { return has_host_ ? host_ : PeerId{}; }
  void hand_to(PeerId host) { host_ = host; }
  void set_has_host(bool has_host) { has_host_ = has_host; }
  // Call it after anyone comes or goes. The host stays while connected, but a bot yields to a
  // person.
  void choose_host();

  [[nodiscard]] std::vector<MemberState> describe(const LevelId& level) const;

 private:
  std::vector<Member> members_;
  PeerId host_;
  bool has_host_ = true;
};

}  // namespace tutti
