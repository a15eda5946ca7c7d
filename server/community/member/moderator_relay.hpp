#pragma once

#include "server/community/member/centre_line.hpp"
#include "server/host/server.hpp"

namespace tutti {

// Serves the centre's moderators: passes reports on, shows the rooms, and carries out their orders.
class ModeratorRelay {
 public:
  static constexpr Duration kLookInterval = std::chrono::seconds{10};  // For reports that are due.

  // All three must outlive it.
  ModeratorRelay(Server& server, CentreLine& line, StoreThread& thread)
      : server_(server), line_(line), thread_(thread) {}

  // Call it a few times a second while the centre is in touch.
  void advance(bool centre_wants_rooms);

 private:
  void pass_on_a_report();
  void show_rooms();

  Server& server_;
  CentreLine& line_;
  StoreThread& thread_;
  bool is_passing_on_ = false;
  std::uint64_t reports_seen_ = 0;  // By Server::reports_kept.
  Instant reports_due_at_;
  std::optional<Instant> rooms_due_at_;  // Nothing while nobody looks.
};

}  // namespace tutti
