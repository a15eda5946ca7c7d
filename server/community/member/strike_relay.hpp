#pragma once

#include "server/community/member/centre_line.hpp"
#include "server/host/store_thread.hpp"

namespace tutti {

// Passes the strikes of a member's moderators on to its centre, and their undoing too. Each start
// sends all of them again, which the centre takes only once.
class StrikeRelay {
 public:
  static constexpr Duration kInterval = std::chrono::seconds{1};

  // Both must outlive it.
  StrikeRelay(CentreLine& line, StoreThread& thread) : line_(line), thread_(thread) {}

  // Call it a few times a second while the centre is in touch.
  void advance();

 private:
  CentreLine& line_;
  StoreThread& thread_;
  std::int64_t passed_on_ = 0;  // Up to this entry of the audit log.
  Instant due_at_;
};

}  // namespace tutti
