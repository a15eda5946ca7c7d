// How punctual light rooms are beside heavy ones, and alone, on a server that has one tick thread
// and is pinned to one core.
#include "shared/level_json/level_json.hpp"
#include "tests/bench/median.hpp"
#include "tests/bench/server_rig.hpp"
#include "tests/support/workloads.hpp"

namespace tutti {
namespace {

struct Neighbours {
  std::string_view title;
  std::string level;
  int rooms = 0;
  int size = 0;
};

// A million hazards, each of which has as many triangles as a shape may have.
Level worst_level() {
  Level level = costly_level(999, 60);
  level.prefabs["pile"].objects = std::exchange(level.objects, {});
  level.objects.assign(1000, {.prefab = "pile"});
  return level;
}

// Gives the share of the light rooms' ticks that were under 4 ms late, and the server's of the
// core.
std::pair<double, double> play_beside(RunningServer& server, const Neighbours& neighbours) {
  Crowd crowd{server.port(), 8 * kRoomSize};
  for (int room = 0; room < neighbours.rooms; ++room)
    crowd.add_room(neighbours.size, {neighbours.level});
  crowd.ask(Request::ready);
  crowd.loop.run_for(1s);
  const Metrics before{server};
  const double core = share_of_core_over(crowd.loop, server.process().id());
  const Metrics after{server};
  crowd.ask(Request::leave_room);
  while (Metrics{server}["running_matches"] > 0) crowd.loop.run_for(250ms);

  const auto growth = [&](std::string_view figure) {
    const std::string all = fmt::format("tick_lateness_seconds_{}", figure);
    return after[all] - before[all] - (after["heavy_" + all] - before["heavy_" + all]);
  };
  return {growth(R"(bucket{le="0.004"})") / growth("count"), core};
}

void measure_isolation() {
  const std::vector<Neighbours> all{{"alone"},
                                    {"beside 16 on the deep level", "deep", 1, 16},
                                    {"beside 16 on the worst level", "worst", 1, 16},
                                    {"beside 8 rooms that are too slow", "slow", 8, 2}};
  pin_to(0);
  RunningServer server{{{"deep", write_level_json(deep_level(49'900, 40, 60))},
                        {"worst", write_level_json(worst_level())},
                        {"slow", write_level_json(costly_level(20, 60))}},
                       {"--set", "tick_threads=1", "--set", "builtin_levels=true"}};
  pin_to(1);
  std::vector<std::vector<double>> punctual(all.size());
  std::vector<std::vector<double>> cores(all.size());
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto [share, core] = play_beside(server, all[i]);
      punctual[i].push_back(share);
      cores[i].push_back(core);
    }
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    fmt::print(
        "8 light rooms {:<33} {:6.2f}% of ticks under 4 ms late; the server used {:3.0f}% of its "
        "core\n",
        all[i].title, 100 * median_of(punctual[i]), 100 * median_of(cores[i]));
  }
}

}  // namespace
}  // namespace tutti

int main() try { tutti::measure_isolation(); } catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
