#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <vector>

#include "protocol/link/clock.hpp"

namespace asio {
class io_context;  // NOLINT(readability-identifier-naming): the name is Asio's.
}

// Puts the sessions on real sockets, with Asio, whose headers stay inside this module.
//
// Everything lives on an EventLoop. A server takes TLS streams with a StreamListener and sealed
// datagrams with a DatagramPort; a client is an OnlineClient. The subfolders are private, and the
// build chooses posix/ and linux/ by platform.
namespace tutti {

// Runs callbacks on the one thread that drives it. It must outlive all that is made from it, and
// those things belong to its thread: only `post` and `stop` may be called from another.
class EventLoop {
 public:
  // Without a clock, it runs by the machine's.
  explicit EventLoop(std::shared_ptr<const PausableClock> clock = {});
  ~EventLoop();

  // Until `stop`, even when there is nothing to wait for.
  void run();
  void run_for(Duration duration);
  // Does what is ready and returns without waiting.
  void poll();
  // Ends the present `run`, `run_for` or `poll`, or else the next. The loop can then run again.
  void stop();

  void post(std::function<void()> work);
  // Calls `handler` on the loop each time that one of `signals` arrives.
  void on_signal(const std::vector<int>& signals, std::function<void(int)> handler);

  // The time by which its timers, and all that lives on it, run. Any thread may ask.
  [[nodiscard]] Instant now() const { return clock_ ? clock_->now() : steady_now(); }
  [[nodiscard]] const std::shared_ptr<const PausableClock>& clock() const { return clock_; }
  [[nodiscard]] asio::io_context& context();

 private:
  struct State;
  std::shared_ptr<const PausableClock> clock_;
  std::unique_ptr<State> state_;
};

// Once cancelled, armed again or destroyed, even from its own callback, it never makes an earlier
// call.
class Timer {
 public:
  explicit Timer(EventLoop& loop);
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  void arm(Instant when, std::function<void()> callback);
  void arm_after(Duration delay, std::function<void()> callback);
  void cancel();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace tutti
