#pragma once

// What the benchmarks of a real, pinned server share.

#include <atomic>
#include <csignal>
#include <ctime>
#include <deque>
#include <fstream>

#include <fmt/format.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/link/datagram_port.hpp"
#include "protocol/link/server_sockets.hpp"
#include "server/http/web_client.hpp"
#include "shared/core/text.hpp"
#include "shared/system/descriptor_limit.hpp"
#include "shared/system/thread_priority.hpp"
#include "tests/bench/light_client.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {

using namespace std::chrono_literals;

inline constexpr int kRoomSize = 8;
// TUTTI_BENCH_ROUNDS=1 gives a quick look.
inline const int kRounds = [] {
  const char* asked = std::getenv("TUTTI_BENCH_ROUNDS");
  return static_cast<int>(
      std::max<std::int64_t>(parse_whole(asked != nullptr ? asked : "").value_or(3), 1));
}();
inline constexpr Duration kMeasured = 10s;
// Between two sends, so that they do not all send at one instant.
inline constexpr int kClientTurns = 32;

inline void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

// The server takes the first core that we may use, and the clients the second. Children inherit it.
inline void pin_to(int nth) {
  static const cpu_set_t allowed = [] {
    cpu_set_t cores;
    require(::sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) >= 2,
            "this needs two cores");
    return cores;
  }();
  cpu_set_t one;
  CPU_ZERO(&one);
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed) && nth-- == 0) CPU_SET(core, &one);
  }
  require(::sched_setaffinity(0, sizeof one, &one) == 0, "cannot choose a core");
}

inline double cpu_seconds_of(pid_t process) {
  clockid_t clock{};
  timespec used{};
  require(::clock_getcpuclockid(process, &clock) == 0 && ::clock_gettime(clock, &used) == 0,
          "the server has died");
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

inline double megabytes_of(pid_t process) {
  double size = 0;
  double resident = 0;
  std::ifstream{fmt::format("/proc/{}/statm", process)} >> size >> resident;
  return resident * static_cast<double>(::sysconf(_SC_PAGESIZE)) / 1e6;
}

// The server's totals at one instant.
class Metrics {
 public:
  explicit Metrics(const RunningServer& server) {
    const auto client = WebClient::for_url(fmt::format("http://127.0.0.1:{}", server.http_port()));
    const Result<WebAnswer> answer = client->ask({"GET", "/metrics", {}, 10s});
    require(answer && answer->status == 200, "the server gives no metrics");
    text_ = answer->body;
  }

  double operator[](std::string_view name) const {
    const std::string start = fmt::format("\ntutti_{} ", name);
    const std::size_t at = text_.find(start);
    require(at != std::string::npos, "the server's metrics lack a figure");
    return std::stod(text_.substr(at + start.size()));
  }

  [[nodiscard]] double ticks() const { return (*this)["tick_lateness_seconds_count"]; }
  [[nodiscard]] double punctual_ticks() const {
    return (*this)[R"(tick_lateness_seconds_bucket{le="0.004"})"];
  }
  // On the wire: with IPv4 and UDP headers, but not those of the few TCP segments.
  [[nodiscard]] double bytes(std::string_view way) const {
    constexpr double kHeaders = 28;
    return (*this)[fmt::format(R"({}_bytes_total{{transport="udp"}})", way)] +
           (*this)[fmt::format(R"({}_bytes_total{{transport="tcp"}})", way)] +
           (*this)[fmt::format("datagrams_{}_total", way)] * kHeaders;
  }

 private:
  std::string text_;
};

inline double share_of_core_over(EventLoop& clients, pid_t server) {
  const double before = cpu_seconds_of(server);
  const Instant began = steady_now();
  clients.run_for(kMeasured);
  return (cpu_seconds_of(server) - before) / in_seconds(steady_now() - began);
}

// Calls `turn` with 0, 1, 2 and so on, and with when each was due, `per_second` times a second.
inline void repeat(Timer& timer, int per_second, std::function<void(int, Instant)> turn,
                   int count = 0, Instant due = steady_now()) {
  timer.arm(due, [&timer, per_second, turn = std::move(turn), count, due] {
    turn(count, due);
    repeat(timer, per_second, turn, count + 1, due + Duration{1s} / per_second);
  });
}

class Crowd {
 public:
  Crowd(std::uint16_t port, int count) : port_(port) {
    repeat(timer_, 30 * kClientTurns, [this](int turn, Instant /*due*/) {
      const Instant now = steady_now();
      for (std::size_t i = turn % kClientTurns; i < clients_.size(); i += kClientTurns) {
        clients_[i].play(codec_, packet_, now);
      }
    });
    for (int room = 0; room < count / kRoomSize; ++room) add_room(kRoomSize);
  }

  // Without a level it plays the server's first. Gives its first member.
  LightClient& add_room(int size, const std::vector<std::string>& playlist = {}) {
    const std::size_t first = clients_.size();
    const JoinRoom join{.room = fmt::format("room {}", first), .settings{playlist, {.lives = 0}}};
    for (int i = 0; i < size; ++i) clients_.emplace_back(loop, port_, join, clients_.size());
    await_all(&LightClient::has_joined);
    return clients_[first];
  }

  void ask(Request request) {
    for (LightClient& client : clients_) client.say(request);
  }

  // Thousands of answers at once would keep the clients from playing.
  void ask_room_by_room(Request request) {
    for (std::size_t i = 0; i < clients_.size(); ++i) {
      clients_[i].say(request);
      if (i % kRoomSize == 0) loop.run_for(5ms);
    }
  }

  void await_all(const auto& condition) {
    const Instant limit = steady_now() + 60s;
    while (!std::ranges::all_of(clients_, [&](const LightClient& client) {
      return static_cast<bool>(std::invoke(condition, client));
    })) {
      require(steady_now() < limit, "the clients waited for a minute in vain");
      loop.run_for(1ms);
    }
  }

  [[nodiscard]] double sum(const auto& figure) const {
    double total = 0;
    for (const LightClient& client : clients_) total += static_cast<double>(figure(client));
    return total;
  }

  EventLoop loop;

 private:
  std::uint16_t port_;
  Timer timer_{loop};
  PacketCodec codec_;
  InputPacket packet_;
  std::deque<LightClient> clients_;
};

}  // namespace tutti
