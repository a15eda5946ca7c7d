#include "server/daemon/supervisors/agones.hpp"

#include <csignal>

#include <fmt/format.h>

#include "server/http/web_client.hpp"
#include "shared/core/key_pair.hpp"
#include "tests/e2e/bot_results.hpp"
#include "tests/server/daemon/agones_mock.hpp"
#include "tests/server/daemon/systemd_agones_rig.hpp"
#include "tests/support/lossy_proxy.hpp"

namespace tutti {
namespace {

class Agones : public testing::Test {
 protected:
  using Mode = AgonesMock::Mode;
  using Model = AgonesMock::Model;
  using Paths = std::vector<std::string>;

  void TearDown() override { EXPECT_EQ(sidecar.model().violations, Paths{}); }

  [[nodiscard]] bool reaches(const std::string& state) const {
    return comes_true([&] { return sidecar.model().state == state; });
  }
  [[nodiscard]] bool counts_more(int Model::* counter, int more) const {
    const int goal = sidecar.model().*counter + more;
    return comes_true([&] { return sidecar.model().*counter >= goal; });
  }

  AgonesMock sidecar{Mode::absent};
  ScopedVariable port{"AGONES_SDK_HTTP_PORT", std::to_string(sidecar.port())};
};

TEST_F(Agones, ASidecarThatStartsLateAndRestartsLearnsOfPlayersWhoWalkIn) {
  RunningServer server{{{"bar", bar_level_json(100)}}};
  server.process().await_line("it cannot be reached");
  sidecar.change([](Model& model) { model = {.player_capacity = 2}; });
  ASSERT_TRUE(reaches("Ready"));

  const Process bots{
      server.bots({"--count", "3", "--rooms", "2", "--level", "bar", "--lives", "0"})};
  const auto is_counted = [&] {
    const Model model = sidecar.model();
    return model.state == "Allocated" && model.rooms == 2 && model.players.size() == 2;
  };
  ASSERT_TRUE(comes_true(is_counted));

  const std::size_t logged = server.process().err().size();
  sidecar.change([](Model& model) {  // It dies before it has passed them on.
    model.mode = Mode::absent;
    model.rooms = 0;
    model.players.clear();
  });
  ASSERT_TRUE(comes_true(
      [&] { return server.process().err().find("sidecar fails", logged) != std::string::npos; }));
  sidecar.set_mode(Mode::answering);
  ASSERT_TRUE(comes_true(is_counted));

  server.process().signal(SIGINT);
  EXPECT_EQ(server.process().await_exit().status, 0);
  EXPECT_EQ(sidecar.model().transitions, (Paths{"/ready", "/allocate", "/shutdown"}));
}

TEST_F(Agones, AnAllocatorsRoomIsCountedOnceAndADrainingServerLooksFull) {
  sidecar.set_mode(Mode::answering);
  RunningServer server{{{"bar", bar_level_json(100)}}, {"--set", "agones_idle_s=600"}};
  ASSERT_TRUE(reaches("Ready"));
  sidecar.change([](Model& model) {
    model.state = "Allocated";
    model.allocations = 1;
    model.rooms = 1;
  });
  ASSERT_TRUE(counts_more(&Model::reads, 2));
  EXPECT_EQ(sidecar.model().rooms, 1) << "its players are still on their way";

  const Process bots{server.bots({"--count", "2", "--level", "bar", "--lives", "0"})};
  server.process().await_line("starts");
  ASSERT_TRUE(comes_true([&] { return sidecar.model().players.size() == 2; }));
  ASSERT_TRUE(counts_more(&Model::reads, 2));
  EXPECT_EQ(sidecar.model().rooms, 1);
  const std::string connected = server.admin({"players", "--json"}).out;
  for (const std::string& key : sidecar.model().players) {
    EXPECT_THAT(connected, testing::HasSubstr('"' + key + '"'));
  }

  ASSERT_EQ(server.admin({"drain"}).status, 0);
  EXPECT_TRUE(comes_true([&] { return sidecar.model().rooms == Model{}.room_capacity; }));
  EXPECT_EQ(sidecar.model().transitions, Paths{"/ready"});
}

// A base of its own, so that it starts before the variable is set and stays out of Agones.
struct CentralServer {
  RunningServer central;
};
class AgonesWithCentral : protected CentralServer, public Agones {};

TEST_F(AgonesWithCentral, AMatchIsPlayedWhileTheSidecarHangsAndTheServerEndsOnceItIsPublished) {
  sidecar.change([](Model& model) { model = {.mode = Mode::hanging, .state = "Allocated"}; });
  const std::string url = fmt::format("publish_url=http://127.0.0.1:{}", central.http_port());
  const KeyPair shared = KeyPair::generate();
  const std::string key = shared.public_key().hex();
  const std::string secret = central.folder().write("secret", shared.secret().hex());
  RunningServer server{
      {{"bar", bar_level_json(2)}},
      {"--set", "agones_idle_s=1", "--set", url, "--set", "signing_key_file=" + secret}};
  Process bots{server.bots({"--count", "2", "--level", "bar", "--lives", "0"})};
  for (const json& player : players_of(bots)) {
    EXPECT_EQ(player["ticks"], 120);
    EXPECT_EQ(player["desyncs"], 0);
  }
  EXPECT_GT(sidecar.model().unanswered, 0);

  // The central server does not trust the key yet. Seven turns outlast the grace.
  sidecar.set_mode(Mode::answering);
  ASSERT_TRUE(counts_more(&Model::reads, 7));
  EXPECT_EQ(sidecar.model().transitions, Paths{});

  run_program("tuttictl", {"trust", "add", key, "--reason", "ours", "--data", central.data()});
  EXPECT_EQ(server.process().await_exit().status, 0);
  EXPECT_EQ(sidecar.model().transitions, Paths{"/shutdown"});
  EXPECT_THAT(run_program("tuttictl", {"verify", central.replays(), "--trust", key}).out,
              testing::HasSubstr("witnessed"));
}

TEST_F(AgonesWithCentral, APodIsListedAndKnownByItsOutsidePortOnceItIsReady) {
  const KeyPair shared = KeyPair::generate();
  ASSERT_EQ(central.admin({"trust", shared.public_key().hex()}).status, 0);
  RunningServer pod{
      {{"bar", bar_level_json(2)}},
      {"--set", "listed=true", "--set",
       fmt::format("publish_url=http://127.0.0.1:{}", central.http_port()), "--set",
       "signing_key_file=" + central.folder().write("secret", shared.secret().hex()).string()}};
  const LossyProxy node{pod.port(), {}};
  pod.process().await_line("the centre answers");
  const auto list = [&] {
    return run_program("tuttictl", {"servers", "--connect", central.address()}).out;
  };
  EXPECT_EQ(list(), "no server is listed\n");

  sidecar.change([&](Model& model) { model = {.outside_port = node.port()}; });
  pod.process().await_line("this server is listed");
  EXPECT_TRUE(comes_true([&] {
    return list().find(fmt::format("tutti://127.0.0.1:{}/", node.port())) != std::string::npos;
  }));
  const auto status = WebClient::for_url(fmt::format("http://127.0.0.1:{}", pod.http_port()))
                          ->ask({"GET", "/api/v1/status", {}, std::chrono::minutes{1}});
  EXPECT_EQ(json::parse(status->body)["port"], node.port());
}

TEST_F(Agones, APodThatAnUpdateHasLeftBehindRetiresButGoesOnServing) {
  PretendServer server;
  sidecar.set_mode(Mode::answering);
  const auto agent = AgonesAgent::start(server, {});
  ASSERT_TRUE(comes_true([&] { return server.outside_port != 0; }));
  EXPECT_FALSE(server.is_retiring);
  sidecar.change([](Model& model) { model.is_current = false; });
  EXPECT_TRUE(comes_true([&] { return server.is_retiring.load(); }));
  EXPECT_EQ(server.phase, ServerPhase::serving);
}

TEST_F(Agones, AListThatCannotBeWrittenIsTriedLessAndLessOftenAndHealthGoesOn) {
  PretendServer server;
  sidecar.change([](Model& model) { model = {.fails_list_writes = true, .players = {"stray"}}; });
  const auto agent = AgonesAgent::start(server, {});
  ASSERT_TRUE(counts_more(&Model::heartbeats, 12));
  EXPECT_THAT(sidecar.model().list_writes, testing::AllOf(testing::Ge(1), testing::Le(4)));
  EXPECT_EQ(server.outside_port, Model{}.outside_port);
  sidecar.change([](Model& model) { model.fails_list_writes = false; });
  EXPECT_TRUE(comes_true([&] { return sidecar.model().players.empty(); }));
}

TEST_F(Agones, ASidecarThatHangsOrTricklesDoesNotHoldTheExit) {
  for (const Mode mode : {Mode::hanging, Mode::trickling}) {
    sidecar.set_mode(mode);
    RunningServer server;
    ASSERT_TRUE(counts_more(&Model::unanswered, 1));
    server.process().signal(SIGTERM);
    EXPECT_EQ(server.process().await_exit().status, 0);
  }
}

TEST_F(Agones, AnAllocatedServerThatNobodyJoinsEndsOnceItsResultsArePublished) {
  PretendServer server;
  std::atomic<bool> has_unpublished = true;
  sidecar.change([](Model& model) { model = {.declares_names = false}; });
  const auto agent =
      AgonesAgent::start(server, {.has_unpublished = [&] { return has_unpublished.load(); }});
  ASSERT_TRUE(reaches("Ready"));
  sidecar.change([](Model& model) { model.state = "Allocated"; });
  ASSERT_TRUE(counts_more(&Model::reads, 2));
  EXPECT_EQ(server.phase, ServerPhase::serving);

  has_unpublished = false;
  ASSERT_TRUE(comes_true([&] { return server.phase == ServerPhase::stopping; }));
  EXPECT_EQ(sidecar.model().transitions, (Paths{"/ready", "/shutdown"}));
}

TEST_F(Agones, OneStuckTickLoopStopsTheHeartbeats) {
  PretendServer server;
  server.is_stuck = true;
  sidecar.set_mode(Mode::answering);
  const auto agent = AgonesAgent::start(server, {});
  ASSERT_TRUE(counts_more(&Model::reads, 2));
  EXPECT_EQ(sidecar.model().heartbeats, 0);
  server.is_stuck = false;
  EXPECT_TRUE(counts_more(&Model::heartbeats, 1));
}

TEST_F(Agones, NonsenseIsSurvivedAndAShutdownFromOutsideIsObeyed) {
  PretendServer server;
  sidecar.set_mode(Mode::babbling);
  const auto agent = AgonesAgent::start(server, {});
  ASSERT_TRUE(counts_more(&Model::unanswered, 3));
  EXPECT_EQ(server.phase, ServerPhase::serving);
  sidecar.change([](Model& model) { model = {.state = "Shutdown"}; });
  EXPECT_TRUE(comes_true([&] { return server.phase == ServerPhase::stopping; }));
}

TEST(AgonesVariable, WithoutItThereIsNoAgentAndABadOneIsNamed) {
  PretendServer server;
  EXPECT_EQ(*AgonesAgent::start(server, {}), nullptr);
  const ScopedVariable port{"AGONES_SDK_HTTP_PORT", "none"};
  EXPECT_THAT(AgonesAgent::start(server, {}).error().message,
              testing::HasSubstr("AGONES_SDK_HTTP_PORT takes a port"));
}

TEST(AgonesMockItself, RefusesWrongBodiesMethodsStatesNamesAndOverflows) {
  for (const auto& [line, body] : std::vector<std::pair<const char*, const char*>>{
           {"POST /health", ""},
           {"POST /health", "null"},
           {"PUT /health", "{}"},
           {"POST /ready", "{}"},
           {"POST /allocate", "{}"},
           {"GET /v1beta1/counters/players", ""},
           {"PATCH /v1beta1/counters/rooms", R"({"count": "9"})"},
           {"PATCH /v1beta1/lists/players", R"({"values": ["a"]})"},
           {"POST /v1beta1/lists/players:addValue", R"({"value": "a"})"},
           {"POST /v1beta1/lists/players:addValue", R"({"value": "b"})"},
           {"POST /v1beta1/lists/players:removeValue", R"({"value": "b"})"}}) {
    AgonesMock::Model model{
        .state = "Allocated", .players = {"a"}, .player_capacity = 1, .heartbeats = 1};
    const std::string request =
        fmt::format("{} HTTP/1.1\r\nContent-Type: application/json\r\n\r\n{}", line, body);
    EXPECT_THAT(AgonesMock::answer(model, request), testing::StartsWith("HTTP/1.1 400")) << request;
    EXPECT_EQ(model.violations.size(), 1U);
  }
}

}  // namespace
}  // namespace tutti
