#pragma once

#include "protocol/session/lobby/door.hpp"
#include "protocol/session/lobby/rooms.hpp"

namespace tutti {

// Decides who is let in, and who is put out again: by version, ban, allow list and password, and in
// a game that a player hosts, by that player's answer.
class Admission {
 public:
  Admission(RoomContext& context, Peers& peers, Rooms& rooms, PasswordGuard& passwords)
      : context_(context), peers_(peers), rooms_(rooms), passwords_(passwords) {}

  Status handle(Peer& peer, Hello& hello, Instant now);
  Status handle(Peer& peer, AnswerKnock& answer, Instant now);
  Status handle(Peer& peer, Kick& kick, Instant now);
  void connection_closed(PeerId id) { door_.withdraw(id); }
  void attend_door(Instant now);

  void set_bans(std::vector<HubBan> bans, Instant now);
  void put_out(const PublicKey& key, RefusalCause cause, std::string reason, Instant now);
  // Call it when the allow list changes, and when a match ends, since its players were spared.
  void recheck_allow_list() { may_hold_the_unlisted_ = true; }
  void enforce_allow_list(Instant now);

 private:
  Status check_hello(const Peer& peer, const Hello& hello, Instant now);
  [[nodiscard]] bool must_knock(const PublicKey& key);
  Status knock(Peer& peer, const Hello& hello, Instant now);

  RoomContext& context_;
  Peers& peers_;
  Rooms& rooms_;
  PasswordGuard& passwords_;
  HubBans bans_;
  Door door_;
  bool may_hold_the_unlisted_ = false;
};

[[nodiscard]] Welcome welcome_for(PeerId id, const RoomContext& context);

}  // namespace tutti
