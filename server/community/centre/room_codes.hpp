#pragma once

#include <map>

#include "protocol/messages/member_messages.hpp"
#include "protocol/session/instant.hpp"

namespace tutti {

// The rooms of all listed servers, and the code that stands for each.
class RoomCodes {
 public:
  // How long a server has to open a room that was sent to it.
  static constexpr Duration kMovePatience = std::chrono::seconds{30};

  struct Holder {
    MemberId server;
    std::string room;
  };

  // Takes a server's present rooms, and frees the codes of its others. With `may_claim`, a room
  // keeps a code that it already has, if that is free.
  [[nodiscard]] std::vector<GivenCode> follow(const MemberId& server,
                                              std::vector<AnnouncedRoom> rooms, bool may_claim,
                                              Instant now);
  void forget(const MemberId& server);

  // Gives the name under which `room` goes on at `to`, where its code leads from now on.
  [[nodiscard]] std::string move(const WantRefuge& want, const MemberId& from, const MemberId& to,
                                 Instant now);

  [[nodiscard]] const Holder* find(const RoomCode& code) const;
  [[nodiscard]] bool has_standing_room(const MemberId& server, const std::string& name) const;
  // The rooms that have been sent there and are not open yet, and their players.
  [[nodiscard]] std::pair<int, int> expected_at(const MemberId& server) const;
  [[nodiscard]] std::size_t size() const { return holders_.size(); }

 private:
  struct ExpectedRoom {
    std::optional<RoomCode> code;
    int players = 0;
    Instant until;
  };

  struct ServerRooms {
    std::map<std::uint64_t, AnnouncedRoom> open;   // By number. Each has a code.
    std::map<std::string, ExpectedRoom> expected;  // By name.

    [[nodiscard]] bool has(const std::string& name) const;
  };

  [[nodiscard]] RoomCode code_for_new_room(const AnnouncedRoom& room, ServerRooms& rooms,
                                           bool may_claim) const;
  void release(const std::optional<RoomCode>& code, const MemberId& server);

  std::map<MemberId, ServerRooms> servers_;
  std::map<RoomCode, Holder> holders_;
};

}  // namespace tutti
