#pragma once

#include <map>

#include "protocol/messages/member_messages.hpp"
#include "protocol/session/instant.hpp"
#include "server/http/community_service.hpp"

namespace tutti {

// The members' rooms, for as long as a moderator looks at them, and the orders that they are to
// fetch. A centre cannot call its members, so they call it.
class RoomWatch {
 public:
  static constexpr Duration kLookLasts = std::chrono::seconds{30};
  // A member calls after this long for each that does, but at most once a second.
  static constexpr std::uint32_t kMsPerMember = 20;
  static constexpr std::size_t kMaxMembers = 1024;

  std::vector<ServerRooms> look(Instant now);
  [[nodiscard]] bool is_watched(Instant now) const { return now < watched_until_; }
  // Gives the member's name.
  Result<std::string> queue(const std::string& id, Order order);
  Orders take(const MemberId& member, RoomsNow news, Instant now);
  void sweep(Instant now);

 private:
  struct Seen {
    RoomsNow news;
    Instant good_until;
    std::vector<Order> orders;
  };

  Instant watched_until_;
  std::map<std::string, Seen> members_;
};

}  // namespace tutti
