#pragma once

#include <thread>

#include "protocol/link/event_loop.hpp"
#include "shared/system/thread_priority.hpp"

namespace tutti {

// An event loop with a thread of its own. Make what lives on the loop, then `start`; `finish`
// before destroying those things.
class LoopThread {
 public:
  explicit LoopThread(std::shared_ptr<const PausableClock> clock = {}) : loop_(std::move(clock)) {}
  LoopThread(const LoopThread&) = delete;
  LoopThread& operator=(const LoopThread&) = delete;
  ~LoopThread() { finish(); }

  [[nodiscard]] EventLoop& loop() { return loop_; }
  [[nodiscard]] Instant now() const { return loop_.now(); }
  void post(std::function<void()> work) { loop_.post(std::move(work)); }

  void start() {
    thread_ = std::thread{[this] { loop_.run(); }};
  }
  void start_in_background() {
    post(give_way_to_ticks);
    start();
  }
  // Waits for all that was posted so far.
  void finish() {
    if (!thread_.joinable()) return;
    loop_.post([this] { loop_.stop(); });
    thread_.join();
  }

 private:
  EventLoop loop_;
  std::thread thread_;
};

}  // namespace tutti
