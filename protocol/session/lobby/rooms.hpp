#pragma once

#include "protocol/session/lobby/password_guard.hpp"

namespace tutti {

// The server's rooms, and what a peer may ask of the one that it is in. Each request fails with
// what the client is to be told.
class Rooms {
 public:
  Rooms(RoomContext& context, Peers& peers, PasswordGuard& passwords)
      : context_(context), peers_(peers), passwords_(passwords) {}

  Status handle(Peer& peer, JoinRoom& join, Instant now);
  Status handle(Peer& peer, Request request, Instant now);
  static Status handle(Peer& peer, Configure& configure, Instant now);
  Status handle(Peer& peer, Say& say, Instant now);
  Status handle(Peer& peer, Rename& rename, Instant now);
  Status handle(Peer& peer, VoteForLevel& vote, Instant now);
  static Status handle(Peer& peer, HaveLevel& have, Instant now);
  Status handle(Peer& peer, DesyncNotice& notice, Instant now);
  Status handle(Peer& peer, WantChunk& want, Instant now);
  Status handle(Peer& peer, Tunnelled& tunnelled, Instant now);

  // Opens the standing rooms, and has every room take up the server's present levels.
  void follow_config();
  void advance_to(Instant now);

  [[nodiscard]] Room* room_of(const PublicKey& key);
  [[nodiscard]] bool is_playing(const PublicKey& key);
  // Everyone who is connected, or has a place in a room.
  [[nodiscard]] std::vector<PlayerSnapshot> players(Instant now);
  [[nodiscard]] std::map<std::string, Room>& all() { return rooms_; }

 private:
  Status make_way_for_a_room(const Origin& creator);
  Status unlock_room(const Peer& peer, const JoinRoom& join, Instant now);
  Result<Room*> find_or_create(const Peer& peer, const JoinRoom& join, Instant now);
  void turn_out_of_room(PeerId id, const Room& room);
  [[nodiscard]] RoomList list_rooms() const;

  RoomContext& context_;
  Peers& peers_;
  PasswordGuard& passwords_;
  std::map<std::string, Room> rooms_;
};

inline Error not_in_a_room() { return {"you are not in a room"}; }

}  // namespace tutti
