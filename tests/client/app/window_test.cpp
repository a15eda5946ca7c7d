#include <csignal>
#include <thread>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/virtual_display.hpp"

namespace tutti {
namespace {

using testing::ContainsRegex;

constexpr Screenshot::Pixel kLevelBlue{0, 0, 128};

// The value of NAME=VALUE in one of our programs' lines for scripts.
std::string field_of(const std::string& line, const std::string& name) {
  const std::size_t start = line.find(name + "=") + name.size() + 1;
  return line.substr(start, line.find(' ', start) - start);
}

class Window : public testing::Test {
 protected:
  Process start_game(const std::vector<std::string>& flags) const {
    std::vector<std::string> command{program_path("tutti"), "--size", "640x360", "--profile",
                                     folder.path() / "profile"};
    command.insert(command.end(), flags.begin(), flags.end());
    return Process{command, display.environment()};
  }

  Process start_server() const {
    return Process{{program_path("tutti-server"), "--bind", "127.0.0.1", "--port", "0", "--data",
                    folder.path() / "data", "--levels", level.parent_path(), "--set",
                    "countdown_ms=1500"}};
  }

  void await_picture(const auto& is_wanted) const {
    for (int poll = 0; !is_wanted(display.screenshot()); ++poll) {
      if (poll == 600) throw std::runtime_error("the window never showed what was expected");
      std::this_thread::sleep_for(std::chrono::milliseconds{50});
    }
  }

  void await_level() const {
    await_picture([](const Screenshot& shot) { return shot.at(8, 180) == kLevelBlue; });
  }

  // The lobby shows the level in a box on its left.
  void await_lobby() const {
    await_picture([](const Screenshot& shot) {
      return shot.at(60, 160) == kLevelBlue && shot.at(8, 180) != kLevelBlue;
    });
  }

  // Expects the verifier to agree with the client's line, and gives the verifier's result.
  nlohmann::json verified(const std::string& data, const std::string& result_line) const {
    const Finished run =
        run_program("tuttictl", {"verify", "--json", folder.path() / data / "replays"});
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    nlohmann::json result = nlohmann::json::parse(run.out);
    EXPECT_EQ(result["final_hash"], field_of(result_line, "final_hash"));
    EXPECT_EQ(result["ticks"].dump(), field_of(result_line, "ticks"));
    return result;
  }

  VirtualDisplay display;
  ScratchFolder folder;
  std::filesystem::path level = folder.write("levels/blue.json", R"({
      "tutti": 1, "length": 180, "background": "#000080",
      "objects": [{"position": [8, 0], "size": [1, 20], "collider": "square"}]})");
};

TEST_F(Window, PlaysOnAServerByKeyboardAndEndsOnTheVerifiersHash) {
  Process server = start_server();
  const std::string port = field_of(server.await_line("listening"), "port");
  Process game = start_game({"--connect", "127.0.0.1:" + port, "--level", "blue", "--name", "Ada"});
  display.focus_window("Tutti");
  await_lobby();
  display.xdotool({"key", "Return"});
  await_level();
  display.xdotool({"keydown", "Up", "keydown", "space"});
  const std::string result = game.await_line("result ");
  EXPECT_THAT(result, ContainsRegex("^result ticks=180 .* hashes_checked=3 desyncs=0 "));

  display.xdotool({"keyup", "Up", "keyup", "space", "key", "Escape"});
  EXPECT_EQ(game.await_exit().status, 0);
  const nlohmann::json player = verified("data", result)["players"][0];
  EXPECT_EQ(player["name"], "Ada");
  EXPECT_EQ(player["position"].dump(), "[0.0,4.75]");
  EXPECT_GT(player["dashes"], 0);
}

TEST_F(Window, PlaysALocalMatchWithBotsUnaskedAndSteersByCursor) {
  Process game = start_game({"--play", level, "--bots", "2", "--seed", "7", "--name", "Ada"});
  display.focus_window("Tutti");
  await_level();
  display.xdotool({"mousemove", "140", "108", "mousedown", "1"});
  const std::string result = game.await_line("result ");
  game.signal(SIGTERM);
  EXPECT_EQ(game.await_exit().status, 0);

  const nlohmann::json match = verified("profile/local", result);
  EXPECT_EQ(match["seed"], 7);
  ASSERT_EQ(match["players"].size(), 3);
  const auto own =
      std::ranges::find(match["players"], "Ada", [](auto& one) { return one["name"]; });
  ASSERT_NE(own, match["players"].end());
  EXPECT_NEAR((*own)["position"][0].get<double>(), -5, 0.05);
  EXPECT_NEAR((*own)["position"][1].get<double>(), 2, 0.05);
}

TEST_F(Window, RefusesAServerWhoseKeyChangedUntilThatKeyIsAccepted) {
  Process server = start_server();
  const std::string listening = server.await_line("listening");
  const std::string address = "127.0.0.1:" + field_of(listening, "port");
  folder.write("profile/known_servers", address + " " + std::string(64, 'a') + "\n");

  Process wary = start_game({"--connect", address});
  wary.await_line("--accept-key " + field_of(listening, "key"));
  display.focus_window("Tutti");
  display.xdotool({"key", "Escape"});
  EXPECT_EQ(wary.await_exit().status, 1);

  const Process told = start_game(
      {"--connect", address, "--level", "blue", "--accept-key", field_of(listening, "key")});
  await_lobby();
}

TEST(Playing, WithoutADisplayIsASentence) {
  const ScratchFolder profile;
  const Finished run =
      Process{{program_path("tutti"), "--profile", profile.path()}, {"DISPLAY"}}.await_exit();
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, ContainsRegex("no display"));
}

}  // namespace
}  // namespace tutti
