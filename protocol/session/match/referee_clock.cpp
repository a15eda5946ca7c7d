#include "protocol/session/match/referee_clock.hpp"

#include <algorithm>
#include <utility>

#include "protocol/session/limits.hpp"

namespace tutti {
namespace {

// A referee is woken for every tick, so a longer gap is a stall.
constexpr Duration kLongestUsualGap = time_of(Tick{6});
// Until then a client may not have set its clock, and so cannot play on by itself.
constexpr Duration kTimeToSetClocks = std::chrono::seconds{1};
// What clients get, beyond the stall itself, to hear that it is over.
constexpr Duration kTimeToRecover = std::chrono::seconds{1};

}  // namespace

Duration RefereeClock::wake(Instant now) {
  if (now <= awake_at_) return {};
  const bool clocks_are_set = listening_time() - began_at_ >= kTimeToSetClocks;
  const Duration gap = now - std::exchange(awake_at_, now);
  if (gap <= kLongestUsualGap) {
    owed_ = std::max(owed_ - gap, Duration{});
    return {};
  }
  // Some time always passes, so that even a server that stalls on every tick ends its matches.
  const Duration playable = clocks_are_set ? kPlayOnInSilence - owed_ : Duration{};
  const Duration played = std::min(gap, std::max(playable, kLongestUsualGap));
  owed_ = std::min(owed_ + played, kPlayOnInSilence);
  start_ += gap - played;
  paused_ += gap - played;
  stalled_ += gap - kLongestUsualGap;
  return gap;
}

Tick RefereeClock::overdue(Duration grace) const {
  return tick_at(awake_at_ - start_ - grace - owed_ - std::min(owed_, kTimeToRecover));
}

WireTime RefereeClock::wire_time() const {
  return std::chrono::duration_cast<WireTime>(awake_at_ - start_);
}

WireTime RefereeClock::paused() const { return std::chrono::duration_cast<WireTime>(paused_); }

}  // namespace tutti
