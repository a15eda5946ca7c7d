#pragma once

#include "protocol/messages/packets.hpp"
#include "protocol/session/instant.hpp"

namespace tutti {

// A match's time at the server. It notices when the server itself has stood still, and keeps that
// from costing the players anything.
//
// Clients play on through the first kPlayOnInSilence of a stall and keep their inputs, so match
// time runs on for that long too, and those inputs are waited for. For the rest it is paused.
class RefereeClock {
 public:
  RefereeClock(Instant now, Duration countdown)
      : began_at_(now), start_(now + countdown), awake_at_(now) {}

  // Call it before anything else is done at `now`. Gives how long the server has just stood still,
  // which is usually zero.
  Duration wake(Instant now);
  // Every input that is due has come, so no stall is owed to anyone any more.
  void settle() { owed_ = {}; }

  // The latest tick whose time has come.
  [[nodiscard]] Tick due() const { return tick_at(awake_at_ - start_); }
  // The latest tick whose inputs are waited for no longer.
  [[nodiscard]] Tick overdue(Duration grace) const;
  [[nodiscard]] Instant instant_of(Tick tick) const { return start_ + time_of(tick); }
  [[nodiscard]] WireTime wire_time() const;
  [[nodiscard]] WireTime paused() const;
  // This one stands still in a stall, so a client's silence is measured by it.
  [[nodiscard]] Instant listening_time() const { return awake_at_ - stalled_; }

 private:
  Instant began_at_;
  Instant start_;  // When tick 0 is due. A pause puts it off.
  Instant awake_at_;
  Duration stalled_{};
  Duration paused_{};
  Duration owed_{};  // Match time that passed in stalls, whose inputs may still be on their way.
};

}  // namespace tutti
