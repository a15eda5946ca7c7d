#pragma once

#include "protocol/session/instant.hpp"

namespace tutti {

// The time by which every session and timer of this process runs.
[[nodiscard]] Instant steady_now();
// What std::chrono::steady_clock will show at that time, unless ours is stopped before then.
[[nodiscard]] Instant on_machine_clock(Instant when);

// Stops that time for as long as it lives. That is how a player who is alone pauses: their server,
// its bots and their client stand still together, and none of them can tell. At most one at a time.
class StoppedClock {
 public:
  StoppedClock();
  StoppedClock(const StoppedClock&) = delete;
  StoppedClock& operator=(const StoppedClock&) = delete;
  ~StoppedClock();

 private:
  Instant stopped_at_;
};

}  // namespace tutti
