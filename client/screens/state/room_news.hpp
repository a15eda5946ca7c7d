#pragma once

#include <map>

#include "protocol/session/client_session.hpp"

namespace tutti {

// Tells when someone drops out of the player's room, leaves it or comes back.
class RoomNews {
 public:
  // In a larger room people come and go all the time.
  static constexpr std::size_t kMaxMembers = 32;

  // Call it once a frame. Gives a sentence if there is news.
  [[nodiscard]] std::optional<std::string> follow(const ClientSession& session);

 private:
  struct Presence {
    std::string name;
    bool is_here = true;
  };

  std::pair<std::string, PeerId> place_;  // The room, and the connection that it was seen through.
  std::map<Fingerprint, Presence> known_;
};

}  // namespace tutti
