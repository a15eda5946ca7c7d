#pragma once

#include <list>
#include <span>

#include "protocol/link/invite.hpp"
#include "protocol/link/online_client.hpp"

namespace tutti {

// A player on the couch, other than the first.
struct CouchGuest {
  KeyPair identity;
  std::string name;
};

// The way into the room that a window's first player is in.
struct RoomEntrance {
  Invite invite;
  std::string server_password;
  std::string room_password;
};

// The sessions of a couch's guests. Each is a whole client with its own key and its own exact
// prediction, and does in the room whatever the window's first player does.
class Companions {
 public:
  // Both must outlive it.
  Companions(EventLoop& loop, LevelCache& levels) : loop_(loop), levels_(levels) {}

  // Call it once a frame while `lead` is in a room. Gives why a guest had to stay out, once.
  std::optional<Error> follow(const ClientSession& lead, const RoomEntrance& entrance,
                              std::span<const CouchGuest> guests);
  void leave_room();
  // The server keeps their places, as it does the first player's.
  void hang_up();
  [[nodiscard]] bool have_hung_up() const;

  // Null while that guest is in no room.
  [[nodiscard]] ClientSession* session_of(const PublicKey& key);
  // Whether each has the room's level, or was refused.
  [[nodiscard]] bool are_settled(std::size_t guests) const;

 private:
  struct Companion {
    PublicKey key;
    std::string name;
    std::unique_ptr<OnlineClient> client;
    bool is_refused = false;
    std::optional<Request> asked;
    Instant asked_at;
  };

  void connect(const CouchGuest& guest, const ClientSession& lead, const RoomEntrance& entrance);
  void imitate(Companion& companion, const ClientSession& lead);
  void dismiss(Companion& companion);

  EventLoop& loop_;
  LevelCache& levels_;
  std::list<Companion> present_;
  std::vector<std::unique_ptr<OnlineClient>> parting_;  // Their goodbyes are still on the way.
};

}  // namespace tutti
