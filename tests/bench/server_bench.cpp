// What 2,000 real connections in 250 rooms cost a server that is pinned to one core, beside the
// cost of only sending and receiving as many sealed datagrams. The clients run on another core.

#include <csignal>
#include <ctime>
#include <deque>
#include <fstream>

#include <fmt/core.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/link/datagram_port.hpp"
#include "protocol/link/descriptor_limit.hpp"
#include "protocol/link/server_sockets.hpp"
#include "shared/core/text.hpp"
#include "tests/bench/light_client.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

constexpr int kRoomSize = 8;
constexpr Duration kMeasured = 10s;
constexpr int kClientTurns = 16;  // In each tick, so that they do not all send at one instant.

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

// The server takes the first core that we may use, and the clients the second. Children inherit it.
void pin_to(int nth) {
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

double cpu_seconds_of(pid_t process) {
  clockid_t clock{};
  timespec used{};
  require(::clock_getcpuclockid(process, &clock) == 0 && ::clock_gettime(clock, &used) == 0,
          "the server has died");
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

double megabytes_of(pid_t process) {
  double size = 0;
  double resident = 0;
  std::ifstream{fmt::format("/proc/{}/statm", process)} >> size >> resident;
  return resident * static_cast<double>(::sysconf(_SC_PAGESIZE)) / 1e6;
}

double figure_in(const std::string& log, const std::string& name) {
  const std::size_t at = log.rfind(" " + name + "=");
  require(at != std::string::npos, "the server's log lacks a figure");
  return std::stod(log.substr(at + name.size() + 2));
}

double share_of_core_over(EventLoop& clients, pid_t server) {
  const double before = cpu_seconds_of(server);
  const Instant began = steady_now();
  clients.run_for(kMeasured);
  return (cpu_seconds_of(server) - before) / in_seconds(steady_now() - began);
}

// Calls `turn` with 0, 1, 2 and so on, `per_second` times a second.
void repeat(Timer& timer, int per_second, std::function<void(int)> turn, int count = 0,
            Instant due = steady_now()) {
  timer.arm(due, [&timer, per_second, turn = std::move(turn), count, due] {
    turn(count);
    repeat(timer, per_second, turn, count + 1, due + Duration{1s} / per_second);
  });
}

ChannelId channel_of(int client) { return {static_cast<std::uint32_t>(client + 1) << 8}; }

// The same link as the server's, and nothing else.
[[noreturn]] void serve_bare_datagrams(Socket socket, int count) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  EventLoop loop;
  DatagramPort port{loop, std::move(socket), [](ChannelId, ByteView) {}};
  for (int client = 0; client < count; ++client) port.open(channel_of(client), {});
  const Bytes payload(56);
  Timer timer{loop};
  constexpr int kTurns = 32;  // As the server staggers its matches.
  repeat(timer, 30 * kTurns, [&](int turn) {
    for (int client = turn % kTurns; client < count; client += kTurns)
      port.send(channel_of(client), payload);
    port.flush();
  });
  loop.run_for(kMeasured + 4s);
  ::_exit(0);
}

double bare_share_of_core(int count) {
  Result<ServerSockets> sockets = bind_server_sockets(IpAddress::parse("127.0.0.1"), 0);
  require(bool{sockets}, "cannot bind a port");
  pin_to(0);
  const pid_t server = ::fork();
  require(server >= 0, "cannot start the baseline");
  if (server == 0) serve_bare_datagrams(std::move(sockets->datagrams.front()), count);
  pin_to(1);

  std::deque<PolledChannel> clients;
  for (int i = 0; i < count; ++i) clients.emplace_back(sockets->port, LinkSecret{}, channel_of(i));
  const Bytes payload(48);
  EventLoop loop;
  Timer timer{loop};
  repeat(timer, 60 * kClientTurns, [&](int turn) {
    DatagramBuffer buffer;
    for (int i = turn % kClientTurns; i < count; i += kClientTurns) {
      clients[i].receive(buffer);
      clients[i].send(payload);
    }
  });
  loop.run_for(1s);
  const double share = share_of_core_over(loop, server);
  ::kill(server, SIGKILL);
  ::waitpid(server, nullptr, 0);
  return share;
}

class Crowd {
 public:
  Crowd(std::uint16_t port, int count) {
    repeat(timer_, 60 * kClientTurns, [this](int turn) {
      const Instant now = steady_now();
      for (std::size_t i = turn % kClientTurns; i < clients_.size(); i += kClientTurns) {
        clients_[i].play(codec_, packet_, now);
      }
    });
    for (int i = 0; i < count; ++i) {
      clients_.emplace_back(loop, port, fmt::format("room {}", i / kRoomSize), i);
      if (i % kRoomSize == kRoomSize - 1) await_all(&LightClient::has_joined);
    }
  }

  void ask(Request request) {
    for (LightClient& client : clients_) client.say(request);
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
  Timer timer_{loop};
  PacketCodec codec_;
  InputPacket packet_;
  std::deque<LightClient> clients_;
};

struct Figures {
  double core = 0;
  double clients_core = 0;
  double megabytes = 0;
  double packets_heard = 0;
  double filled_ticks = 0;
};

Figures play_on(RunningServer& server, int count) {
  const pid_t id = server.process().id();
  const double idle_megabytes = megabytes_of(id);
  Crowd crowd{server.port(), count};
  crowd.ask(Request::ready);
  crowd.loop.run_for(6s);

  Figures figures;
  const auto packets_heard = [&] { return crowd.sum(std::mem_fn(&LightClient::packets_heard)); };
  const double heard_before = packets_heard();
  const double own_before = cpu_seconds_of(::getpid());
  figures.core = share_of_core_over(crowd.loop, id);
  figures.clients_core = (cpu_seconds_of(::getpid()) - own_before) / in_seconds(kMeasured);
  figures.packets_heard = packets_heard() - heard_before;
  figures.megabytes = megabytes_of(id) - idle_megabytes;

  crowd.ask(Request::vote_to_end);
  crowd.await_all(&LightClient::filled_ticks);
  figures.filled_ticks = crowd.sum([](const LightClient& one) { return *one.filled_ticks(); });
  return figures;
}

void measure_server(int count) {
  const int rooms = count / kRoomSize;
  raise_descriptor_limit();
  pin_to(0);
  RunningServer server{{}, {"--set", "tick_threads=1", "--set", "countdown_ms=3000"}};
  pin_to(1);
  const Figures real = play_on(server, count);
  server.process().signal(SIGINT);
  const std::string log = server.process().await_exit().err;
  const double ticks = figure_in(log, "ticks");
  const double baseline = bare_share_of_core(count);

  fmt::print("{} connections in {} rooms on the first built-in level, for {} s:\n", count, rooms,
             kMeasured / 1s);
  fmt::print("  server {:.1f}% of a core; datagrams alone {:.1f}%; ratio {:.2f} (target 2.5)\n",
             100 * real.core, 100 * baseline, real.core / baseline);
  fmt::print("  {:.2f}% of {:.0f} ticks under 4 ms late (target 99)\n",
             100 * (1 - figure_in(log, "over_4ms_late") / ticks), ticks);
  fmt::print("  {:.2f} MB a room, connections included (target 2)\n", real.megabytes / rooms);
  fmt::print(
      "  the clients used {:.0f}% of their core, each heard {:.1f} packets a second, and {:.0f} of "
      "their ticks were filled\n",
      100 * real.clients_core, real.packets_heard / count / in_seconds(kMeasured),
      real.filled_ticks);
}

}  // namespace
}  // namespace tutti

// Arguments, if any, are other numbers of connections to try.
int main(int argc, char** argv) try {
  std::vector<int> counts;
  for (const std::string_view argument : std::span{argv, argv + argc}.subspan(1)) {
    const std::int64_t count = tutti::parse_whole(argument).value_or(0);
    if (count >= tutti::kRoomSize && count <= 4000)
      counts.push_back(static_cast<int>(count - count % tutti::kRoomSize));
  }
  if (counts.empty()) counts = {2000};
  for (const int count : counts) tutti::measure_server(count);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
