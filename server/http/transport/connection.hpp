#pragma once

#include <atomic>
#include <chrono>
#include <optional>

#include "protocol/link/socket.hpp"
#include "shared/core/bytes.hpp"

namespace tutti {

// One HTTP client's socket, which one thread reads and writes. No call waits beyond the deadline,
// so a peer gains nothing by sending or taking a byte at a time.
class WebConnection {
 public:
  using Clock = std::chrono::steady_clock;

  explicit WebConnection(Socket socket) : socket_(std::move(socket)) {}

  void allow(Clock::duration time) { deadline_ = Clock::now() + time; }
  [[nodiscard]] bool is_overdue() const { return Clock::now() >= deadline_; }

  // Both give how many bytes they moved: none at the peer's end, the deadline or a cut.
  std::size_t read(std::span<char> into);
  std::size_t write(std::string_view bytes);
  // Closing with bytes unread resets the connection, and the peer may then lose our answer.
  void finish();

  // Any thread may call these two.
  [[nodiscard]] std::optional<Clock::time_point> waiting_since() const;
  void cut();

 private:
  [[nodiscard]] bool may_go_on() const { return !is_cut_ && !is_overdue(); }
  // After a call that failed: says whether it is worth making again.
  bool await_peer(short event);

  Socket socket_;
  Clock::time_point deadline_;
  std::atomic<Clock::time_point> waiting_since_{Clock::time_point::max()};
  std::atomic<bool> is_cut_ = false;
};

}  // namespace tutti
