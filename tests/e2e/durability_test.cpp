#include <csignal>
#include <map>
#include <thread>

#include <fmt/format.h>

#include "protocol/link/bot_crowd.hpp"
#include "server/records/queries.hpp"
#include "shared/core/random.hpp"
#include "tests/e2e/bot_results.hpp"
#include "tests/server/records/small_disk.hpp"

// Every result that a player was told is saved outlives a killed server and a full disk.
// TUTTI_KILLS=N kills the server N times.
namespace tutti {
namespace {

using namespace std::chrono_literals;

constexpr int kRoomsPerRound = 3;
constexpr auto kDurabilityPatience = 60s;

class Durable : public testing::Test {
 protected:
  // Bots play one match in each of a few rooms, until `stops` says so or all are done.
  void play_until(const std::function<bool()>& stops) {
    BotCrowdOptions options{.server = {"127.0.0.1", server.port()},
                            .count = kRoomsPerRound,
                            .rooms = kRoomsPerRound,
                            .join = {.room = fmt::format("round{}", ++rounds)},
                            .style = BotStyle::wander};
    options.join.settings.playlist = {"bar"};
    options.on_match_over = [this](std::size_t /*bot*/, const JoinedMatch& match) {
      if (const MatchEnd* end = match.end()) told.emplace(end->match, *end);
    };
    EventLoop loop;
    const BotCrowd crowd{loop, std::move(options)};
    const Instant deadline = steady_now() + kDurabilityPatience;
    while (!crowd.are_all_done() && !stops()) {
      ASSERT_FALSE(crowd.failure()) << crowd.failure()->message;
      ASSERT_LT(steady_now(), deadline);
      loop.run_for(1ms);
    }
  }
  void play_to_the_end() {
    play_until([] { return false; });
  }

  // True from a moment that lies `delay` after the start of this server's first match.
  std::function<bool()> after_start(Duration delay) {
    return [this, delay, due = std::optional<Instant>{}]() mutable {
      if (!due && server.process().err().find("match 1 starts") != std::string::npos) {
        due = steady_now() + delay;
      }
      return due && steady_now() >= *due;
    };
  }
  std::function<bool()> on_first_result() {
    return [this, before = told.size()] { return told.size() > before; };
  }
  // Or once the matches are over, if that comes first.
  void kill_when(const std::function<bool()>& is_time) {
    bool is_killed = false;
    const auto kill = [&] {
      server.process().signal(SIGKILL);
      return is_killed = true;
    };
    play_until([&] { return is_time() && kill(); });
    if (!is_killed) kill();
  }

  [[nodiscard]] int told_saved() const {
    return static_cast<int>(
        std::ranges::count_if(told, [](auto& end) { return end.second.saved; }));
  }

  void restart_and_expect_every_saved_result() {
    server.start();
    Result<Store> store = Store::open(server.data(), Store::IfMissing::refuse);
    ASSERT_TRUE(store) << store.error().message;
    const Status sound = store->check_integrity();
    ASSERT_TRUE(sound) << sound.error().message;
    for (const auto& [match, end] : told) {
      if (end.saved) expect_recorded(*store, end);
    }
  }

  // The server catches up while it already serves.
  static void expect_recorded(Store& store, const MatchEnd& end) {
    const Instant deadline = steady_now() + kDurabilityPatience;
    while (!*find_match(store, end.match)) {
      ASSERT_LT(steady_now(), deadline) << "match " << end.match.hex() << " is lost";
      std::this_thread::sleep_for(5ms);
    }
    const RunRecord run = runs_of_match(store, end.match)->at(0);
    const Standing& standing = end.result.standings.at(0);
    EXPECT_TRUE(run.has_replay);
    EXPECT_EQ(std::tie(run.progress, run.hits, run.dashes),
              std::tie(standing.progress, standing.hits, standing.dashes));
  }

  void expect_saved_replays_to_verify() const {
    std::map<std::string, json> verdicts;
    for (const json& verdict : verdicts_of(server)) verdicts[verdict["file"]] = verdict;
    Result<Store> store = Store::open(server.data());
    for (const auto& [match, end] : told) {
      if (!end.saved) continue;
      const json& verdict = verdicts.at(replay_file(*store, match)->value().string());
      EXPECT_EQ(verdict["verdict"], "witnessed");
      EXPECT_EQ(verdict["final_hash"], end.result.final_hash.hex());
    }
  }

  RunningServer server{{{"bar", bar_level_json(1)}}, {"--set", "countdown_ms=500"}};
  std::map<MatchId, MatchEnd> told;
  int rounds = 0;
};

// Every other kill follows a result at once, when its match is on disk but hardly in the database.
TEST_F(Durable, AKilledServerLosesNoSavedResult) {
  const char* chosen = std::getenv("TUTTI_KILLS");
  const int kills = chosen != nullptr ? std::stoi(chosen) : 3;
  Random random{static_cast<std::uint64_t>(kills)};
  int caught_up = 0;
  for (int kill = 0; kill < kills && !HasFailure(); ++kill) {
    kill_when(kill % 2 == 0 ? on_first_result() : after_start(1ms * random.whole(0, 1800)));
    server.process().await_exit();
    caught_up += server.process().err().find("caught up") != std::string::npos ? 1 : 0;
    restart_and_expect_every_saved_result();
  }
  EXPECT_GE(told_saved(), (kills + 1) / 2);
  expect_saved_replays_to_verify();
  fmt::print("{} kills in {} matches; {} results were called saved; {} starts had to catch up\n",
             kills, kills * kRoomsPerRound, told_saved(), caught_up);
}

TEST_F(Durable, AFullDiskIsReportedAndLosesNoSavedResult) {
  server.process().signal(SIGKILL);
  server.process().await_exit();
  const SmallDisk disk{server.data()};
  if (!disk.is_mounted()) GTEST_SKIP() << "this system allows no mount namespace";
  server.start();
  play_to_the_end();
  ASSERT_EQ(told_saved(), kRoomsPerRound);

  disk.fill();
  play_to_the_end();
  EXPECT_EQ(told.size(), 2U * kRoomsPerRound);
  EXPECT_EQ(told_saved(), kRoomsPerRound);
  EXPECT_THAT(server.process().await_line("is not saved"), testing::HasSubstr("No space left"));

  disk.fill(200 << 10);  // The replays would fit, but this much is kept free for decisions.
  play_to_the_end();
  EXPECT_EQ(told.size(), 3U * kRoomsPerRound);
  EXPECT_EQ(told_saved(), kRoomsPerRound);
  EXPECT_GE(std::filesystem::space(disk.path()).available, 150U << 10);

  disk.fill(300 << 10);
  play_to_the_end();
  EXPECT_GT(told_saved(), kRoomsPerRound);

  server.process().signal(SIGKILL);
  server.process().await_exit();
  disk.make_room();
  restart_and_expect_every_saved_result();
  expect_saved_replays_to_verify();
}

}  // namespace
}  // namespace tutti
