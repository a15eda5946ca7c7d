#include <csignal>
#include <set>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "shared/core/random.hpp"
#include "tests/e2e/bot_results.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

void send_garbage_to(std::uint16_t port, int datagrams) {
  const int socket = ::socket(AF_INET, SOCK_DGRAM, 0);
  ASSERT_GE(socket, 0);
  const sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  Random random{1};
  for (int i = 0; i < datagrams; ++i) {
    std::vector<std::uint8_t> bytes(i % 2 == 0 ? 100 : 1400);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.bits());
    ::sendto(socket, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&to),
             sizeof to);
  }
  ::close(socket);
}

TEST(RealServer, BotsInSeveralRoomsAndThreadsAgreeWithTheServerAndTheVerifier) {
  RunningServer server{{{"bar", bar_level_json(3)}}, {"--set", "tick_threads=2"}};
  Process bots{server.bots(
      {"--count", "6", "--rooms", "3", "--level", "bar", "--lives", "0", "--style", "wander"})};
  server.process().await_line("match 3 starts");
  send_garbage_to(server.port(), 20);

  std::set<std::string> hashes;
  for (const json& player : players_of(bots)) {
    EXPECT_EQ(player["ticks"], 180);
    EXPECT_EQ(player["hashes_checked"], 3);
    EXPECT_EQ(player["desyncs"], 0);
    EXPECT_THAT(server.process().err(),
                HasSubstr("final_hash=" + player["final_hash"].get<std::string>()));
    hashes.insert(player["final_hash"]);
  }
  EXPECT_EQ(hashes.size(), 3U);

  std::set<std::string> verified;
  for (const json& verdict : verdicts_of(server)) {
    EXPECT_EQ(verdict["verdict"], "witnessed") << verdict;
    verified.insert(verdict["final_hash"]);
  }
  EXPECT_EQ(verified, hashes);

  server.process().signal(SIGTERM);
  const Finished ended = server.process().await_exit();
  EXPECT_EQ(ended.status, 0);
  EXPECT_THAT(ended.err, testing::ContainsRegex("bad_size=[1-9]"));
  EXPECT_THAT(ended.err, testing::ContainsRegex("unknown_channel=[1-9]"));
}

TEST(RealServer, AClientsSavedReplayVerifiesAgainstTheServersArchive) {
  RunningServer server{{{"bar", bar_level_json(1)}}};
  const std::string file = server.data() / "mine.tuttireplay";
  Process bots{server.bots({"--level", "bar", "--save-replay", file})};
  const json players = players_of(bots);
  const json verdict =
      json::parse(run_program("tuttictl", {"verify", file, "--data", server.data(), "--json"}).out);
  EXPECT_EQ(verdict["verdict"], "consistent");
  EXPECT_EQ(verdict["final_hash"], players[0]["final_hash"]);
}

TEST(RealServer, SigtermInAMatchLeavesAWitnessedReplayAndTellsThePlayers) {
  RunningServer server{{{"bar", bar_level_json(100)}}};
  Process bots{server.bots({"--count", "2", "--level", "bar", "--lives", "0"})};
  server.process().await_line("match 1 starts");
  server.process().signal(SIGTERM);
  EXPECT_EQ(server.process().await_exit().status, 0);

  const std::vector<json> verdicts = verdicts_of(server);
  ASSERT_EQ(verdicts.size(), 1U);
  EXPECT_EQ(verdicts[0]["verdict"], "witnessed");
  EXPECT_LT(verdicts[0]["ticks"], 6000);
  EXPECT_EQ(players_of(bots)[0]["final_hash"], verdicts[0]["final_hash"]);
}

TEST(RealServer, ABrokenLevelIsReportedAndTheOthersAreOffered) {
  RunningServer server{{{"broken", R"({"tutti": 1, "length": -4})"}, {"bar", bar_level_json(1)}}};
  EXPECT_THAT(server.process().err(), testing::ContainsRegex("skipping .*broken.json.*length"));
  const Finished refused = Process{server.bots({"--level", "broken"})}.await_exit();
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, testing::ContainsRegex("no level 'broken'; it has .*bar"));
}

TEST(RealServer, ASecondServerOnTheSamePortIsRefused) {
  const RunningServer first;
  const Finished second = run_program(
      "tutti-server",
      {"--bind", "127.0.0.1", "--port", std::to_string(first.port()), "--data", first.data()});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr(std::to_string(first.port())));
}

TEST(RealServer, BadSettingsAreNamedWithTheirLine) {
  const ScratchFolder folder;
  const auto check = [&](std::string_view toml) {
    return run_program("tutti-server",
                       {"--check-config", "--config", folder.write("tutti.toml", toml)});
  };
  EXPECT_EQ(check("name = 'Friday'\nmax_rooms = 4\nlevels = []\n").status, 0);
  EXPECT_EQ(check("max_room = 4").status, 2);
  EXPECT_THAT(check("name = 'x'\nmax_room = 4").err,
              HasSubstr("tutti.toml:2: unknown setting 'max_room'; did you mean 'max_rooms'?"));
  EXPECT_THAT(check("port = 70000").err,
              HasSubstr("port takes a whole number from 0 to 65535, not '70000'"));
  EXPECT_THAT(check("\n\nport = ").err, HasSubstr("tutti.toml:3:"));
  EXPECT_THAT(run_program("tutti-server", {"--check-config", "--set", "port"}).err,
              HasSubstr("KEY=VALUE"));
  EXPECT_EQ(
      run_program("tutti-server", {"--check-config", "--levels", folder.path() / "none"}).status,
      2);
}

}  // namespace
}  // namespace tutti
