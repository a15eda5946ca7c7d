#pragma once

#include <deque>
#include <functional>
#include <map>

#include "protocol/session/instant.hpp"
#include "shared/core/bytes.hpp"
#include "shared/core/random.hpp"

namespace tutti {

// Time that passes only from one event to the next.
class FakeClock {
 public:
  [[nodiscard]] Instant now() const { return now_; }
  void at(Instant when, std::function<void()> event) {
    events_.emplace(std::max(when, now_), std::move(event));
  }
  void after(Duration delay, std::function<void()> event) { at(now_ + delay, std::move(event)); }
  void run_for(Duration duration);

 private:
  Instant now_{std::chrono::hours{1}};
  std::multimap<Instant, std::function<void()>> events_;  // Ties keep their order.
};

// One direction of a route. It may be changed at any time.
struct Weather {
  Duration delay = std::chrono::milliseconds{10};
  Duration jitter{};  // Either way, so it also reorders datagrams.
  float loss = 0;
  float duplication = 0;
  bool blocks_udp = false;
  bool is_down = false;             // Datagrams are lost, and streams wait.
  std::size_t max_datagram = 1200;  // Larger ones vanish, as on a VPN.
};

struct Traffic {
  std::size_t bytes = 0;  // With IPv4, UDP or TCP, and sealing or TLS.
  std::size_t datagrams = 0;
  std::size_t largest_datagram = 0;
};

// One direction between a client and the server.
class SimRoute {
 public:
  using Deliver = std::function<void()>;

  SimRoute(FakeClock& clock, Random& random, const Weather& at_first)
      : weather(at_first), clock_(clock), random_(random) {}

  void send_datagram(std::size_t payload_bytes, const Deliver& deliver);
  // Never lost and never out of order: a loss costs time instead, as in TCP.
  void send_on_stream(std::size_t message_bytes, Deliver deliver);

  Weather weather;
  Traffic traffic;

 private:
  Duration transit();
  void pump();

  FakeClock& clock_;
  Random& random_;
  std::deque<std::pair<Instant, Deliver>> stream_;
};

}  // namespace tutti
