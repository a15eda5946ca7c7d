#include <gmock/gmock.h>

#include "tests/client/app/game_at_hand.hpp"
#include "tests/support/lossy_proxy.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

// A wall strikes the left edge once, and afterwards the background turns green.
constexpr const char* kRescueLevel = R"({"tutti": 1, "length": 480,
    "background": [{"frame": 0, "value": "#000080"}, {"frame": 150, "value": "#000080"}, {"frame": 151, "value": "#008000"}],
    "objects": [{"position": [-8, 0], "size": [3, 20], "collider": "square", "start": 110, "duration": 20}]})";

std::map<std::string, nlohmann::json> players_by_name(const nlohmann::json& match) {
  std::map<std::string, nlohmann::json> players;
  for (const nlohmann::json& player : match.at("players")) players[player.at("name")] = player;
  return players;
}

TEST(CouchWindow, TwoPadsAndTheKeyboardRescueWithARemotePlayerThroughALossyProxy) {
  RunningServer server{{{"wall", kRescueLevel}}, {"--set", "countdown_ms=2500"}};
  const LossyProxy proxy{server.port(),
                         {.loss = 0.05,
                          .delay = std::chrono::milliseconds{50},
                          .jitter = std::chrono::milliseconds{15}}};
  const std::string address = fmt::format("127.0.0.1:{}", proxy.port());
  GameAtHand couch;
  GameAtHand remote;
  couch.start({"--connect", address, "--level", "wall", "--mode", "rescue", "--lives", "1",
               "--name", "Ada"});
  couch.sees("lobby members=1");
  couch.click(600, 556);
  couch.sees("lobby couch joined=0");
  couch.act("key space");
  couch.sees("lobby couch joined=1");
  for (const int pad : {0, 1}) {
    couch.plug_in(pad);
    couch.press(pad, PadButton::a);
  }
  couch.press(0, PadButton::up);
  couch.sees("lobby couch name");
  couch.act("key B o Return");
  couch.sees("lobby couch joined=3");
  couch.press(1, PadButton::start);
  couch.sees("lobby members=3");
  remote.start({"--connect", address, "--name", "Grace"});
  for (GameAtHand* window : {&remote, &couch}) {
    window->sees("lobby members=4");
    window->click(160, 626);
  }

  couch.sees("play");
  couch.tilt(0, -1, 0);
  couch.tilt(1, 0, 1);
  couch.display.await_picture(
      [](const Screenshot& shot) { return shot.at(500, 250) == Screenshot::Pixel{0, 128, 0}; });
  couch.act("keydown a");
  const std::string result = couch.game->await_line("result ");
  EXPECT_THAT(result, HasSubstr("ticks=480 "));
  EXPECT_THAT(couch.game->out(), HasSubstr("rumble"));
  EXPECT_GT(proxy.datagrams_dropped(), 0U);

  server.process().await_line("is recorded as");
  const auto match = nlohmann::json::parse(
      run_program("tuttictl", {"verify", "--json", server.replays(), "--trust", server.key()}).out);
  EXPECT_EQ(match["verdict"], "witnessed");
  for (const std::string& line : {result, remote.game->await_line("result ")}) {
    EXPECT_EQ(field_of(line, "final_hash"), match["final_hash"].get<std::string>());
    EXPECT_EQ(field_of(line, "desyncs"), "0");
  }
  auto players = players_by_name(match);
  EXPECT_EQ(players["Bo"]["hits"], 1);
  EXPECT_EQ(players["Bo"]["progress"], 1)
      << "the level has no checkpoint, so only a rescue explains it";
  EXPECT_LT(players["Ada"]["position"][0], -8);
  EXPECT_EQ(players["Guest 2"]["position"].dump(), "[0.0,4.75]");
  EXPECT_EQ(players["Grace"]["position"].dump(), "[0.0,0.0]");
  const auto boards = nlohmann::json::parse(
      run_program("tuttictl", {"boards", "--json", "--data", server.data()}).out);
  const std::string board =
      run_program("tuttictl", {"board", boards["boards"][0]["id"], "--data", server.data()}).out;
  EXPECT_THAT(board, testing::AllOf(HasSubstr("rescue of 4"), HasSubstr("Ada"), HasSubstr("Bo"),
                                    HasSubstr("Guest 2")));
}

TEST(CouchWindow, EightPlayLocallyAndUnpluggingAPadPausesUntilAnotherTakesItsSeat) {
  GameAtHand couch;
  couch.folder.write("profile/levels/calm.json", R"({"tutti": 1, "length": 120})");
  couch.start({"--name", "Ada"});
  couch.act("key Return End");
  couch.sees("levels");
  couch.click(620, 670);
  couch.sees("levels couch joined=0");
  couch.act("key space Shift_R");
  couch.sees("levels couch joined=2");
  for (int pad = 0; pad < 7; ++pad) {
    couch.plug_in(pad);
    couch.press(pad, PadButton::a);
  }
  couch.press(0, PadButton::start);
  couch.sees("levels couch joined=8");
  couch.sees("levels");
  couch.click(1030, 670);
  couch.sees("play");
  couch.unplug(5);
  couch.sees("play paused");
  couch.press(6, PadButton::start);
  couch.sees("play");
  couch.tilt(6, 0, -1);
  couch.act("keydown w keydown Right");
  EXPECT_THAT(couch.game->await_line("result "), HasSubstr("desyncs=0"));
  couch.quit();

  const nlohmann::json match = couch.only_match();
  EXPECT_EQ(couch.latest_header().at("mode"), "rescue");
  ASSERT_EQ(match["players"].size(), 8U);
  EXPECT_EQ(match["players"][0]["position"].dump(), "[0.0,4.75]");
  EXPECT_GT(match["players"][1]["position"][0], 8);
  EXPECT_EQ(match["players"][2]["position"].dump(), "[0.0,0.0]");
  EXPECT_EQ(match["players"][7]["position"].dump(), "[0.0,-4.75]");
}

}  // namespace
}  // namespace tutti
