// What 2,656 real connections in rooms of 8 cost a server that is pinned to one core, beside the
// cost of only sending and receiving as many sealed datagrams. The clients run on another core.

#include "tests/bench/server_rig.hpp"

namespace tutti {
namespace {

ChannelId channel_of(int client) { return {static_cast<std::uint32_t>(client + 1) << 8}; }

struct Load {
  double core = 0;      // The share of it that was used.
  double punctual = 0;  // The share of ticks that were done at most 4 ms late.
};

// It lies in memory that the baseline's process shares with ours.
struct BareTurns {
  std::atomic<int> all;
  std::atomic<int> punctual;
};

// The same link and scheduling as the server's, and nothing else.
[[noreturn]] void serve_bare_datagrams(Socket socket, int count, int sends_a_second,
                                       BareTurns& turns) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  wake_promptly();
  EventLoop loop;
  DatagramPort port{loop, std::move(socket), [](ChannelId, ByteView) {}};
  for (int client = 0; client < count; ++client) port.open(channel_of(client), {});
  const Bytes payload(56);
  Timer timer{loop};
  constexpr int kTurns = 32;  // As the server staggers its matches.
  repeat(timer, sends_a_second * kTurns, [&](int turn, Instant due) {
    for (int client = turn % kTurns; client < count; client += kTurns)
      port.send(channel_of(client), payload);
    port.flush();
    ++turns.all;
    if (steady_now() - due <= 4ms) ++turns.punctual;
  });
  loop.run_for(kMeasured + 4s);
  ::_exit(0);
}

Load bare_load(int count, int sends_a_second) {
  Result<ServerSockets> sockets = bind_server_sockets(IpAddress::parse("127.0.0.1"), 0);
  require(bool{sockets}, "cannot bind a port");
  void* const shared =
      ::mmap(nullptr, sizeof(BareTurns), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED, "cannot share memory");
  BareTurns& turns = *new (shared) BareTurns;
  pin_to(0);
  const pid_t server = ::fork();
  require(server >= 0, "cannot start the baseline");
  if (server == 0)
    serve_bare_datagrams(std::move(sockets->datagrams.front()), count, sends_a_second, turns);
  pin_to(1);

  std::deque<PolledChannel> clients;
  for (int i = 0; i < count; ++i) clients.emplace_back(sockets->port, LinkSecret{}, channel_of(i));
  const Bytes payload(48);
  EventLoop loop;
  Timer timer{loop};
  repeat(timer, 30 * kClientTurns, [&](int turn, Instant /*due*/) {
    DatagramBuffer buffer;
    for (int i = turn % kClientTurns; i < count; i += kClientTurns) {
      clients[i].receive(buffer);
      clients[i].send(payload);
    }
  });
  loop.run_for(1s);
  turns.all = turns.punctual = 0;
  const double share = share_of_core_over(loop, server);
  ::kill(server, SIGKILL);
  ::waitpid(server, nullptr, 0);
  return {share, static_cast<double>(turns.punctual) / turns.all};
}

struct Figures {
  Load load;
  double punctual_throughout = 0;  // From the first match's start to the last one's end.
  double clients_core = 0;
  double idle_megabytes = 0;
  double megabytes = 0;
  double bytes_sent = 0;  // These three in a second.
  double bytes_received = 0;
  double packets_heard = 0;
  double filled_ticks = 0;
};

Figures play_on(RunningServer& server, int count) {
  const pid_t id = server.process().id();
  Figures figures{.idle_megabytes = megabytes_of(id)};
  Crowd crowd{server.port(), count};
  crowd.ask(Request::ready);
  crowd.loop.run_for(6s);

  const Metrics before{server};
  const auto packets_heard = [&] { return crowd.sum(std::mem_fn(&LightClient::packets_heard)); };
  const double heard_before = packets_heard();
  const double own_before = cpu_seconds_of(::getpid());
  figures.load.core = share_of_core_over(crowd.loop, id);
  figures.clients_core = (cpu_seconds_of(::getpid()) - own_before) / in_seconds(kMeasured);
  figures.packets_heard = (packets_heard() - heard_before) / in_seconds(kMeasured);
  figures.megabytes = megabytes_of(id) - figures.idle_megabytes;

  // Metrics lag a little, so their own count of ticks is their clock.
  const Metrics after{server};
  const double ticks = after.ticks() - before.ticks();
  const double seconds = ticks * kRoomSize / count / kTicksPerSecond;
  figures.load.punctual = (after.punctual_ticks() - before.punctual_ticks()) / ticks;
  figures.bytes_sent = (after.bytes("sent") - before.bytes("sent")) / seconds;
  figures.bytes_received = (after.bytes("received") - before.bytes("received")) / seconds;

  crowd.ask_room_by_room(Request::vote_to_end);
  crowd.await_all(&LightClient::filled_ticks);
  figures.filled_ticks = crowd.sum([](const LightClient& one) { return *one.filled_ticks(); });
  crowd.loop.run_for(1s);
  const Metrics last{server};
  figures.punctual_throughout = last.punctual_ticks() / last.ticks();
  return figures;
}

Figures play_on_pinned_server(int count) {
  pin_to(0);
  RunningServer server{{}, {"--set", "tick_threads=1", "--set", "countdown_ms=3000"}};
  pin_to(1);
  return play_on(server, count);
}

void measure_server(int count) {
  const int rooms = count / kRoomSize;
  raise_descriptor_limit();
  // Each figure is of the round whose punctuality is the median.
  std::vector<std::pair<Figures, Load>> rounds;
  for (int round = 0; round < kRounds; ++round) {
    const Figures played = play_on_pinned_server(count);
    rounds.emplace_back(
        played, bare_load(count, static_cast<int>(std::lround(played.packets_heard / count))));
    fmt::print(stderr, "round {}: {:.2f}% punctual\n", round + 1, 100 * played.load.punctual);
  }
  std::ranges::sort(rounds, {}, [](const auto& round) { return round.first.load.punctual; });
  const auto& [real, bare] = rounds[rounds.size() / 2];
  fmt::print("{} connections in {} rooms on the first built-in level, for {} s of play:\n", count,
             rooms, kMeasured / 1s);
  fmt::print("  server {:.1f}% of a core; datagrams alone {:.1f}%; ratio {:.2f}\n",
             100 * real.load.core, 100 * bare.core, real.load.core / bare.core);
  fmt::print(
      "  {:.2f}% of ticks under 4 ms late; datagrams alone {:.2f}%; with all matches' "
      "start and end {:.2f}%\n",
      100 * real.load.punctual, 100 * bare.punctual, 100 * real.punctual_throughout);
  fmt::print("  {:.2f} MB a room, connections included, above {:.0f} MB when idle\n",
             real.megabytes / rooms, real.idle_megabytes);
  fmt::print("  for each player {:.2f} kB/s sent and {:.2f} received\n",
             real.bytes_sent / count / 1000, real.bytes_received / count / 1000);
  fmt::print(
      "  the clients used {:.0f}% of their core, each heard {:.1f} packets a second, and {:.0f} of "
      "their ticks were filled\n",
      100 * real.clients_core, real.packets_heard / count, real.filled_ticks);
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
  if (counts.empty()) counts = {2656};
  for (const int count : counts) tutti::measure_server(count);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
