#pragma once

#include "shared/replay/verify.hpp"
#include "tests/support/netsim/sim_client.hpp"

namespace tutti {

// A level of `seconds` whose bars sweep the view from random heights, with a checkpoint every two
// seconds: wandering players are hit often. `harmless_color` paints one object that cannot hurt.
[[nodiscard]] LoadedLevel sweeping_level(int seconds, Color harmless_color = kWhite);

// A server that offers `level` as "first".
[[nodiscard]] HubConfig config_with(const LoadedLevel& level);

// Asks for the room "main", with these options if it creates it.
[[nodiscard]] JoinRoom join_with(const MatchOptions& options);
// The same for a coop room that latecomers drop into.
[[nodiscard]] JoinRoom join_with_drop_in(int lives);

// A server and its clients, playing through the real session code far faster than real time. One
// seed always gives the same run.
class SimWorld {
 public:
  explicit SimWorld(HubConfig config, const RefereeRules& rules = {}, std::uint64_t seed = 1);

  SimClient& add(SimClientOptions options = {});
  // They ready only once all are in the room. Gives the first.
  SimClient& add_party(int count, SimClientOptions options = {});

  // They come all at once, under the longest names. Only the first few simulate the match, and the
  // rest send inputs and take the log, since a thousand that simulate a thousand take too long.
  void add_throng(int count, int simulating, SimClientOptions options);

  void run_for(Duration duration) { clock.run_for(duration); }
  [[nodiscard]] bool run_until(const std::function<bool()>& is_reached,
                               Duration limit = std::chrono::minutes{10});
  // Until the first match has sealed that tick.
  [[nodiscard]] bool run_to(Tick tick);
  // Until every running client's match is over. None readies for another.
  [[nodiscard]] bool play_out(Duration limit = std::chrono::minutes{10});

  [[nodiscard]] const SimMatch& first_match() const { return server.matches().front(); }
  [[nodiscard]] Verification verify(const SimMatch& match) const;

  FakeClock clock;
  Random random;
  SimServer server;
  std::deque<SimClient> clients;
};

}  // namespace tutti
