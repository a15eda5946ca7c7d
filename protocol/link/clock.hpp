#pragma once

#include <mutex>
#include <optional>

#include "protocol/session/instant.hpp"

namespace tutti {

// The machine's own time, which never stops.
[[nodiscard]] inline Instant steady_now() { return std::chrono::steady_clock::now(); }

// A time that can be stopped, from any thread. That is how a player who is alone pauses: the loops
// of their server, its bots and their client share one, and none of them can tell.
class PausableClock {
 public:
  [[nodiscard]] Instant now() const {
    const std::scoped_lock lock{mutex_};
    return paused_at_.value_or(steady_now()) - time_paused_;
  }

  void set_paused(bool is_paused) {
    const std::scoped_lock lock{mutex_};
    const Instant now = steady_now();
    time_paused_ += now - paused_at_.value_or(now);
    paused_at_ = is_paused ? std::optional{now} : std::nullopt;
  }

 private:
  mutable std::mutex mutex_;
  std::optional<Instant> paused_at_;
  Duration time_paused_{};
};

}  // namespace tutti
