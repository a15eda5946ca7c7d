#pragma once

#include <deque>

#include "client/profile/saved_servers.hpp"
#include "protocol/link/centre_call.hpp"
#include "protocol/link/host_lookup.hpp"

namespace tutti {

// Asks all of a player's communities for the room that a code stands for. If none has it, what was
// typed may still be a machine's name.
class CodeSearch {
 public:
  // Once one community has the room, the others get this long to claim the code too.
  static constexpr Duration kGrace = std::chrono::seconds{1};

  // `typed` must be a RoomCode.
  CodeSearch(std::string_view typed, std::vector<SavedServer> communities);

  // Call it once a frame. It is empty until the search is over. Only a room's invite has a key.
  [[nodiscard]] const std::optional<Result<Invite>>& poll();

 private:
  void conclude();
  [[nodiscard]] Error not_found() const;

  RoomCode code_;
  Result<HostPort> host_;
  std::vector<SavedServer> communities_;
  EventLoop loop_;
  std::deque<CentreCall> calls_;  // One for each community.
  std::optional<Instant> first_found_at_;
  std::optional<HostLookup> lookup_;
  std::optional<Result<Invite>> outcome_;
};

}  // namespace tutti
