#include "protocol/link/steady_clock.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>

namespace tutti {
namespace {

std::atomic<Duration> time_spent_stopped{};
std::atomic<Instant> clock_limit{Instant::max()};

}  // namespace

Instant steady_now() {
  // In this order, a thread that sees the limit lifted also sees the time that was spent.
  const Instant limit = clock_limit;
  const Duration spent = time_spent_stopped;
  // One that races with the stop may have read a moment past it, and must not then go back.
  thread_local Instant latest;
  return latest = std::max(latest, std::min(std::chrono::steady_clock::now() - spent, limit));
}

Instant on_machine_clock(Instant when) { return when + time_spent_stopped.load(); }

StoppedClock::StoppedClock() : stopped_at_(steady_now()) {
  [[maybe_unused]] const Instant earlier_limit = clock_limit.exchange(stopped_at_);
  assert(earlier_limit == Instant::max());
}

StoppedClock::~StoppedClock() {
  time_spent_stopped = std::chrono::steady_clock::now() - stopped_at_;
  clock_limit = Instant::max();
}

}  // namespace tutti
