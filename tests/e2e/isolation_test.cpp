#include <gmock/gmock.h>

#include "shared/level_json/level_json.hpp"
#include "tests/e2e/bot_results.hpp"
#include "tests/server/http/raw_http.hpp"
#include "tests/support/workloads.hpp"

// With a real server that has one tick thread: no level holds another room up.
namespace tutti {
namespace {

double metric_of(const RunningServer& server, const std::string& name) {
  const std::string metrics = http_get(server.http_port(), "/metrics").body;
  const std::string start = "\ntutti_" + name + " ";
  return std::stod(metrics.substr(metrics.find(start) + start.size()));
}

std::string repeated_costly_level(int placements) {
  Level level = costly_level(100, 60);
  level.prefabs["pile"].objects = std::exchange(level.objects, {});
  level.objects.assign(placements, {.prefab = "pile"});
  return write_level_json(level);
}

// A tick of the first level takes a tenth of a second or so, and one of the second many minutes.
TEST(Isolation, MatchesThatCannotKeepTimeEndOnlyThemselvesAndSayWhy) {
  RunningServer server{{{"bar", bar_level_json(4)},
                        {"slow", repeated_costly_level(1)},
                        {"stuck", repeated_costly_level(100)}},
                       {"--set", "tick_threads=1"}};
  server.process().await_line("level 'stuck' costs");
  const auto bots_on = [&](const std::string& level, const std::string& count) {
    return server.bots({"--room", level, "--level", level, "--count", count, "--lives", "0",
                        "--style", "wander", "--no-simulate"});
  };
  Process slow{bots_on("slow", "2")};
  Process stuck{bots_on("stuck", "16")};
  server.process().await("no delay was reported",
                         [&] { return metric_of(server, "tick_delay_seconds") > 1; });
  Process light{
      server.bots({"--level", "bar", "--count", "4", "--lives", "0", "--style", "wander"})};
  EXPECT_EQ(http_get(server.http_port(), "/healthz").status, 200);

  for (const json& player : players_of(light)) {
    EXPECT_EQ(player.at("filled_ticks"), 0);
    EXPECT_EQ(player.at("ticks"), 240);
  }
  server.process().await_line("level 'slow' with 2 players could not keep time");
  server.process().await_line("level 'stuck' with 16 players could not keep time");
  for (Process* bots : {&slow, &stuck}) {
    EXPECT_THAT(bots->await_exit().err, testing::HasSubstr("could not compute this level in time"));
  }
  server.process().await("a heavy match is left",
                         [&] { return metric_of(server, "heavy_matches") == 0; });
  EXPECT_LT(metric_of(server, "tick_delay_seconds"), 1);
}

TEST(Isolation, AHeavyMatchThatKeepsTimeIsPlayedAndRankedLikeAnyOther) {
  RunningServer server{{{"deep", write_level_json(deep_level(3000, 40, 3))}}};
  Process bots{
      server.bots({"--level", "deep", "--count", "3", "--lives", "0", "--style", "cursor"})};

  for (const json& player : players_of(bots)) {
    EXPECT_EQ(player.at("filled_ticks"), 0);
    EXPECT_EQ(player.at("desyncs"), 0);
  }
  server.process().await_line("match 1 is heavy");
  server.process().await_line("match 1 is recorded");
  EXPECT_EQ(verdicts_of(server).at(0).at("verdict"), "witnessed");
}

}  // namespace
}  // namespace tutti
