#include "protocol/session/joined_match.hpp"

#include "protocol/session/limits.hpp"

namespace tutti {
namespace {

// After a longer stall the missed ticks are sealed already, and inputs start afresh.
constexpr TickCount kMaxInputBurst{30};
// A server that stood still waits for longer, such as for a client that had to connect again.
constexpr TickCount kMaxInputBurstAfterHold = tick_at(kPlayOnInSilence) - Tick{};

}  // namespace

JoinedMatch::JoinedMatch(const MatchStart& start, ReadyLevel level, Instant now)
    : header_(start.header),
      level_(std::move(level)),
      slot_(start.slot),
      channel_(start.channel, slot_ ? MatchClock::Role::player : MatchClock::Role::watcher, now) {}

void JoinedMatch::set_end(const MatchEnd& end, Instant now) {
  end_ = end;
  server_has_moved_on(now);
}

void JoinedMatch::server_has_moved_on(Instant now) {
  if (!moved_on_at_) moved_on_at_ = now;
}

Tick JoinedMatch::present() const {
  const std::optional<Duration> time = match_time();
  return time ? std::max(tick_at(*time) + TickCount{1}, Tick{}) : Tick{};
}

void JoinedMatch::make_inputs_until(Tick end, const std::function<Input(Tick)>& input_at) {
  if (!slot_) return;
  const bool is_awaited = std::exchange(was_held_, channel_.is_clock_held()) &&
                          channel_.first_wanted_input() <= own_.end();
  if (end - own_.end() > (is_awaited ? kMaxInputBurstAfterHold : kMaxInputBurst)) {
    own_.restart_at(end - TickCount{1});
  }
  while (own_.end() < end && own_.end() < kMaxMatchTicks) {
    own_.push(input_at(own_.end()).snapped_to_grid());
  }
}

}  // namespace tutti
