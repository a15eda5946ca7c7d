#pragma once

#include <future>
#include <optional>

#include "shared/system/thread_priority.hpp"

namespace tutti::studio {

// One piece of work at a time on another thread, which gives way to the window. Destroying or
// restarting it waits for that.
template <class T>
class Job {
 public:
  void start(auto work) {
    result_ = std::async(std::launch::async, [job = std::move(work)]() mutable {
      give_way_to_ticks();
      return job();
    });
  }
  // Until its result is taken.
  [[nodiscard]] bool is_busy() const { return result_.valid(); }

  std::optional<T> take(std::chrono::milliseconds patience = {}) {
    if (!is_busy() || result_.wait_for(patience) != std::future_status::ready) return std::nullopt;
    return result_.get();
  }
  std::optional<T> finish() { return is_busy() ? std::optional{result_.get()} : std::nullopt; }

 private:
  std::future<T> result_;
};

}  // namespace tutti::studio
