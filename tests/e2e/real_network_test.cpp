#include <csignal>
#include <thread>

#include "protocol/link/server_sockets.hpp"
#include "tests/e2e/await_ticks.hpp"
#include "tests/e2e/bot_results.hpp"
#include "tests/support/lossy_proxy.hpp"

// Real processes, with a proxy on loopback between them.
namespace tutti {
namespace {

using namespace std::chrono_literals;

class ThroughAProxy : public testing::Test {
 protected:
  // Starts two bots behind the proxy, and gives them until a second into the match.
  void start(const ProxyWeather& weather = {.delay = 10ms}, bool blocks_udp = false) {
    proxy.emplace(server.port(), weather);
    proxy->block_udp(blocks_udp);
    bots.emplace(server.bots(
        {"--count", "2", "--level", "bar", "--lives", "0", "--style", "wander"}, proxy->port()));
    server.process().await_line("match 1 starts");
    await_ticks(server, 60);
  }

  void expect_clean_match_over(std::string_view transport) {
    const json players = players_of(*bots);
    const json verdict = verdicts_of(server).at(0);
    EXPECT_EQ(verdict["verdict"], "witnessed");
    ASSERT_EQ(players.size(), 2U);
    for (const json& player : players) {
      EXPECT_EQ(player["ticks"], 240);
      EXPECT_EQ(player["final_hash"], verdict["final_hash"]);
      EXPECT_EQ(player["filled_ticks"], 0);
      EXPECT_EQ(player["corrections"], 0);
      EXPECT_EQ(player["transport"], transport);
    }
  }

  RunningServer server{{{"bar", bar_level_json(4)}}, {"--set", "countdown_ms=2000"}};
  std::optional<LossyProxy> proxy;
  std::optional<Process> bots;
};

TEST_F(ThroughAProxy, AQuarterSecondRoundTripWithJitterAndLossGoesUnnoticed) {
  start({.loss = 0.05, .delay = 125ms, .jitter = 30ms});
  expect_clean_match_over("udp");
  EXPECT_GT(proxy->datagrams_dropped(), 20U);
}

TEST_F(ThroughAProxy, WithUdpBlockedFromTheStartTheMatchGoesThroughTls) {
  start({.delay = 10ms}, true);
  expect_clean_match_over("tcp");
}

TEST_F(ThroughAProxy, WhenUdpDiesMidSongTlsTakesOver) {
  start({});
  proxy->block_udp(true);
  const json players = players_of(*bots);
  EXPECT_EQ(players[0]["transport"], "tcp");
  EXPECT_EQ(players[0]["final_hash"], verdicts_of(server).at(0)["final_hash"]);
  EXPECT_LT(players[0]["filled_ticks"], 15);
}

TEST_F(ThroughAProxy, PlayGoesOnWhenANatChangesThePort) {
  start();
  proxy->change_udp_ports();
  expect_clean_match_over("udp");
  server.process().signal(SIGTERM);
  EXPECT_THAT(server.process().await_exit().err, testing::ContainsRegex("address_changes=2"));
}

TEST_F(ThroughAProxy, PlayGoesOnWhileALostStreamIsMadeAgain) {
  start({.delay = 100ms});
  proxy->cut_tcp();
  expect_clean_match_over("udp");
  EXPECT_THAT(server.process().err(), testing::HasSubstr("as peer 4"));
}

TEST(RealNetwork, AMatchPlaysOverIpv6) {
  if (!bind_server_sockets(IpAddress::parse("::1"), 0)) GTEST_SKIP() << "this machine has no IPv6";
  const RunningServer server{{{"bar", bar_level_json(1)}}, {"--set", "bind=::1"}};
  Process bots{{program_path("tuttictl"), "bots", "--json", "--level", "bar", "--connect",
                "tutti://[::1]:" + std::to_string(server.port()) + "/six%21#" + server.key()}};
  const json player = players_of(bots).at(0);
  EXPECT_EQ(player["room"], "six!");
  EXPECT_EQ(player["transport"], "udp");
}

TEST(RealNetwork, AWrongKeyOrPasswordIsAReadableRefusal) {
  const RunningServer server{{}, {"--set", "password=sesame"}};
  const Finished impostor =
      run_program("tuttictl", {"bots", "--connect", server.address() + "#" + std::string(64, 'a')});
  EXPECT_EQ(impostor.status, 1);
  EXPECT_THAT(impostor.err,
              testing::HasSubstr("has the key " + server.key() + ", not the expected aaaa"));
  EXPECT_THAT(Process{server.bots({"--password", "barley"})}.await_exit().err,
              testing::HasSubstr("wrong server password"));
}

TEST(RealNetwork, AServerWhoseLogIsNeverReadServesAndStops) {
  const ScratchFolder folder;
  const std::string script =
      R"(mkfifo "$1/log"; exec "$0" --bind 127.0.0.1 --port 0 --data "$1" --set max_players=1000 2<>"$1/log")";
  Process server{{"sh", "-c", script + R"( --levels "$2" --set countdown_ms=500)",
                  program_path("tutti-server"), folder.path(),
                  folder.write("bar.json", bar_level_json(1))}};
  const std::string line = server.await_line("listening");
  // Each join logs its names: far more in all than a pipe holds.
  Process bots{{program_path("tuttictl"), "bots", "--json", "--no-simulate", "--count", "290",
                "--level", "bar", "--room", std::string(120, 'r'), "--name", std::string(40, 'n'),
                "--connect",
                "127.0.0.1:" + std::to_string(std::stoi(line.substr(line.find('=') + 1)))}};
  EXPECT_EQ(players_of(bots).size(), 290U);
  server.signal(SIGTERM);
  EXPECT_EQ(server.await_exit().status, 0);
}

}  // namespace
}  // namespace tutti
