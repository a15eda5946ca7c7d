#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "protocol/link/server_sockets.hpp"
#include "shared/core/key_pair.hpp"
#include "shared/system/files.hpp"
#include "shared/system/key_file.hpp"
#include "tests/client/app/running_game.hpp"

namespace tutti {
namespace {

using testing::ContainsRegex;

constexpr Screenshot::Pixel kLevelBlue{0, 0, 128};

class Window : public testing::Test {
 protected:
  Window() { folder.write("profile/settings", "transition_ms = 0\n"); }

  RunningGame start_game(const std::vector<std::string>& flags) const {
    return start_game_on(display, flags);
  }

  RunningGame start_game_on(const VirtualDisplay& screen, std::vector<std::string> flags,
                            const std::string& profile = "profile") const {
    flags.insert(flags.end(), {"--size", "640x360", "--profile", folder.path() / profile});
    if (std::ranges::count(flags, "--name") == 0) flags.insert(flags.end(), {"--name", "Ada"});
    return {screen, flags};
  }

  std::string profile_text(const std::string& name) const {
    return std::string{text_of(*read_file(folder.path() / "profile" / name, 1 << 20))};
  }

  Process start_server() const {
    return Process{{program_path("tutti-server"), "--bind", "127.0.0.1", "--port", "0", "--data",
                    folder.path() / "data", "--levels", level.parent_path(), "--set",
                    "countdown_ms=1500"}};
  }

  void press(std::vector<std::string> keys) const {
    keys.insert(keys.begin(), "key");
    display.xdotool(keys);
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
  RunningGame game =
      start_game({"--connect", "127.0.0.1:" + port, "--level", "blue", "--name", "Ada"});
  display.focus_window("Tutti");
  game.await_screen("lobby members=1");
  display.xdotool({"key", "Return"});
  game.await_screen("play");
  display.await_picture([](const Screenshot& shot) { return shot.at(8, 180) == kLevelBlue; });
  display.xdotool({"keydown", "Up", "keydown", "space"});
  const std::string result = game.await_line("result ");
  EXPECT_THAT(result, ContainsRegex("^result ticks=180 .* hashes_checked=3 desyncs=0 "));

  display.xdotool({"keyup", "Up", "keyup", "space"});
  game.await_screen("results");
  press({"Escape"});
  game.await_screen("lobby members=1");
  press({"Escape"});
  game.await_screen("rooms");
  press({"Escape"});
  game.await_screen("join servers=1");
  press({"Escape", "Escape", "Return"});
  EXPECT_EQ(game.await_exit().status, 0);
  const nlohmann::json player = verified("data", result)["players"][0];
  EXPECT_EQ(player["name"], "Ada");
  EXPECT_EQ(player["position"].dump(), "[0.0,4.75]");
  EXPECT_GT(player["dashes"], 0);
}

TEST_F(Window, WatchesItsRankedRunAndPlaysOnOverTheSameConnection) {
  Process server = start_server();
  const std::string port = field_of(server.await_line("listening"), "port");
  RunningGame game = start_game({"--connect", "127.0.0.1:" + port, "--level", "blue"});
  display.focus_window("Tutti");
  game.await_screen("lobby members=1");
  press({"Return"});
  server.await_line("is recorded as");
  game.await_screen("results");
  press({"shift+Tab", "Return"});
  game.await_screen("boards runs=1");
  press({"Return"});
  game.await_screen("viewer");
  press({"Escape"});
  game.await_screen("boards runs=1");
  press({"Escape"});
  game.await_screen("results");
  press({"Return"});
  server.await_line("match 2 starts");
  server.signal(SIGINT);
  EXPECT_THAT(server.await_exit().err, testing::Not(testing::HasSubstr("peer 2")));
}

TEST_F(Window, PlaysALocalMatchWithBotsUnaskedAndSteersByCursor) {
  RunningGame game = start_game({"--play", level, "--bots", "2", "--seed", "7", "--name", "Ada"});
  display.focus_window("Tutti");
  game.await_screen("play");
  display.xdotool({"mousemove", "140", "108", "mousedown", "1"});
  const std::string result = game.await_line("result ");
  game.signal(SIGTERM);
  EXPECT_EQ(game.await_exit().status, 0);

  const nlohmann::json match = verified("profile/local", result);
  EXPECT_EQ(verified("profile/history", result)["players"], match["players"]);
  EXPECT_EQ(match["seed"], 7);
  ASSERT_EQ(match["players"].size(), 3);
  const auto own =
      std::ranges::find(match["players"], "Ada", [](auto& one) { return one["name"]; });
  ASSERT_NE(own, match["players"].end());
  EXPECT_NEAR((*own)["position"][0].get<double>(), -5, 0.05);
  EXPECT_NEAR((*own)["position"][1].get<double>(), 2, 0.05);
}

TEST_F(Window, APlayerWhoIsAlonePausesTheWholeMatch) {
  RunningGame game = start_game({"--play", level, "--bots", "1"});
  display.focus_window("Tutti");
  game.await_screen("play");
  press({"Escape"});
  game.await_screen("play paused");
  // A game that starts later, and is not paused, plays all of the level meanwhile.
  const VirtualDisplay other_display;
  start_game_on(other_display, {"--play", level}, "other").await_line("result ");
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "profile/history"));
  press({"Escape"});
  game.await_screen("play");
  const std::string result = game.await_line("result ");
  EXPECT_THAT(result, ContainsRegex("^result ticks=180 .* desyncs=0 "));
  game.signal(SIGTERM);
  EXPECT_EQ(game.await_exit().status, 0);
  verified("profile/local", result);
}

TEST_F(Window, RefusesAServerWhoseKeyChangedUntilThatKeyIsAccepted) {
  Process server = start_server();
  const std::string listening = server.await_line("listening");
  const std::string address = "127.0.0.1:" + field_of(listening, "port");
  folder.write("profile/known_servers", address + " " + std::string(64, 'a') + "\n");

  RunningGame wary = start_game({"--connect", address});
  wary.await_line("--accept-key " + field_of(listening, "key"));
  wary.signal(SIGTERM);
  EXPECT_EQ(wary.await_exit().status, 1);

  RunningGame told = start_game(
      {"--connect", address, "--level", "blue", "--accept-key", field_of(listening, "key")});
  told.await_screen("lobby members=1");
}

TEST_F(Window, AcceptsAChangedKeyInTheWindowAfterAskingTwice) {
  Process server = start_server();
  const std::string address = "127.0.0.1:" + field_of(server.await_line("listening"), "port");
  folder.write("profile/known_servers", address + " " + std::string(64, 'a') + "\n");
  RunningGame game = start_game({"--connect", address, "--level", "blue"});
  game.await_line("has changed");
  display.focus_window("Tutti");
  press({"Right", "Return", "Down", "Return"});
  game.await_screen("lobby members=1");
}

TEST_F(Window, GoesFromTheMenuToALockedRoomWhoseHostUploadsALevelAndPlaysIt) {
  Process server{{program_path("tutti-server"), "--bind", "127.0.0.1", "--port", "0", "--data",
                  folder.path() / "data", "--set", "countdown_ms=500", "--set",
                  "max_upload_mib=1"}};
  const std::string address = "127.0.0.1:" + field_of(server.await_line("listening"), "port");
  std::filesystem::copy(level.parent_path(), folder.path() / "profile/levels");
  RunningGame game = start_game({});
  display.focus_window("Tutti");
  press({"Down", "Return"});
  display.xdotool({"type", address});
  press({"Return"});
  game.await_screen("rooms");
  display.xdotool({"type", "our room\tsecret"});
  press({"Return"});
  game.await_screen("lobby members=1");
  const std::vector<std::string> bot{"bots", "--connect", address, "--room", "our room"};
  EXPECT_THAT(run_program("tuttictl", bot).err, ContainsRegex("needs a password"));

  press({"Right", "Right", "Right", "Return"});  // To the levels and rules.
  press({"shift+Tab", "shift+Tab", "shift+Tab", "Return", "Down", "Return"});
  game.await_screen("upload chosen");
  press({"Right", "Return"});
  game.await_screen("lobby members=1");
  press({"Return"});
  EXPECT_EQ(verified("data", game.await_line("result "))["ticks"], 180);
}

TEST_F(Window, AHostKicksAPlayerByMouse) {
  Process server = start_server();
  const std::string address = "127.0.0.1:" + field_of(server.await_line("listening"), "port");
  RunningGame game = start_game({"--connect", address, "--level", "blue"});
  display.focus_window("Tutti");
  game.await_screen("lobby members=1");
  Process bot{{program_path("tuttictl"), "bots", "--connect", address, "--count", "1"}};
  game.await_screen("lobby members=2");
  display.xdotool({"mousemove", "340", "113", "click", "1"});
  game.await_screen("lobby member");
  display.xdotool({"mousemove", "320", "199", "click", "1"});
  EXPECT_THAT(bot.await_exit().err, ContainsRegex("kicked"));
}

TEST_F(Window, HostsAGameAndKeepsItsSettings) {
  RunningGame game = start_game({});
  display.focus_window("Tutti");
  press({"Down", "Down", "Down", "Down", "Down", "Return"});
  display.xdotool({"type", "Grace"});
  press({"Down", "Left", "Escape", "Down", "Down", "Return"});
  press(
      {"shift+Tab", "shift+Tab", "shift+Tab", "ctrl+BackSpace", "0", "Return"});  // Any free port.
  game.await_screen("lobby members=1");
  game.signal(SIGTERM);
  EXPECT_EQ(game.await_exit().status, 0);
  const Bytes settings = *read_file(folder.path() / "profile/settings", 4096);
  EXPECT_THAT(std::string{text_of(settings)}, testing::AllOf(ContainsRegex("name = Grace\n"),
                                                             ContainsRegex("music_volume = 70\n")));
}

TEST_F(Window, AHostLetsAStrangerInWithOnePressAndIsNotAskedAboutThemAgain) {
  const std::string port =
      std::to_string(bind_server_sockets(IpAddress::parse("127.0.0.1"), 0)->port);
  const VirtualDisplay other_display;
  for (const bool is_known : {false, true}) {
    RunningGame host = start_game({});
    display.focus_window("Tutti");
    press({"Down", "Down", "Return", "shift+Tab", "shift+Tab", "shift+Tab", "ctrl+BackSpace"});
    display.xdotool({"type", port});
    press({"Return"});
    host.await_screen("lobby members=1");
    const RunningGame guest =
        start_game_on(other_display, {"--connect", "127.0.0.1:" + port, "--room", "main"}, "guest");
    if (!is_known) {
      host.await_screen("lobby knock answerable");
      EXPECT_FALSE(std::filesystem::exists(folder.path() / "profile/local/guests"));
      press({"Return"});
    }
    host.await_screen("lobby members=2");
  }
}

TEST_F(Window, TwoOnANewProfileShareOneKeyAndKeepEachOthersReplaysAndResults) {
  const auto level_of = [&](const std::string& name, int length) {
    return folder.write(name,
                        nlohmann::json{{"tutti", 1}, {"name", "Same"}, {"length", length}}.dump());
  };
  // SFML waits until a new window is seen, which one that opens beneath its twin never is.
  const VirtualDisplay other_display;
  RunningGame first = start_game({"--play", level_of("a.json", 30)});
  RunningGame second = start_game_on(other_display, {"--play", level_of("b.json", 31)});
  for (RunningGame* game : {&first, &second}) {
    game->await_line("result ");
    game->signal(SIGTERM);
    EXPECT_EQ(game->await_exit().status, 0);
  }
  EXPECT_EQ(std::ranges::count(profile_text("history/best"), '\n'), 2);
  const std::string key =
      load_or_create_key(folder.path() / "profile/player.key")->public_key().hex();
  const std::vector<std::filesystem::path> replays{
      std::filesystem::directory_iterator{folder.path() / "profile/history/replays"}, {}};
  EXPECT_EQ(replays.size(), 2U);
  for (const std::filesystem::path& replay : replays)
    EXPECT_THAT(run_program("tuttictl", {"inspect", replay}).out, testing::HasSubstr(key));
}

TEST_F(Window, TwoOnOneProfileKeepEachOthersSettings) {
  folder.write("profile/settings", "transition_ms = 0\nhaptics = true\n");
  const VirtualDisplay other_display;
  RunningGame first = start_game({});
  RunningGame second = start_game_on(other_display, {});
  display.focus_window("Tutti");
  other_display.focus_window("Tutti");
  // Each opens the settings, changes one, and quits from the menu.
  press({"Down", "Down", "Down", "Down", "Down", "Return", "G", "Escape", "Escape", "Return"});
  EXPECT_EQ(first.await_exit().status, 0);
  other_display.xdotool({"key", "Down", "Down", "Down", "Down", "Down", "Return", "Down", "Left",
                         "Escape", "Escape", "Return"});
  EXPECT_EQ(second.await_exit().status, 0);
  EXPECT_EQ(profile_text("settings"),
            "transition_ms = 0\nhaptics = true\nname = G\nmusic_volume = 70\n");
}

TEST_F(Window, JoinsWithAPasswordFileAndLeavesSettingsThatItCannotReadAlone) {
  Process server{{program_path("tutti-server"), "--bind", "127.0.0.1", "--port", "0", "--data",
                  folder.path() / "data", "--set", "password=sesame"}};
  const std::string address = "127.0.0.1:" + field_of(server.await_line("listening"), "port");
  const std::string utf16{"\xff\xfen\0=\0", 6};
  folder.write("profile/settings", utf16);
  RunningGame game = start_game(
      {"--connect", address, "--password-file", folder.write("password", "\uFEFFsesame\r\n")});
  // Only a server that let the player in is remembered, which is what makes it save.
  EXPECT_THAT(game.await_line("settings could not be saved"), ContainsRegex("save it as UTF-8"));
  game.signal(SIGTERM);
  EXPECT_EQ(game.await_exit().status, 0);
  EXPECT_EQ(profile_text("settings"), utf16);
}

TEST(Playing, PrintsALevelsWarningsAsTuttictlDoes) {
  const ScratchFolder folder;
  const std::string level = folder.write("odd.json", R"({"tutti": 1, "length": 60, "lenght": 9})");
  const std::string warning = run_program("tuttictl", {"check", level}).err;
  ASSERT_THAT(warning, ContainsRegex("warning: .*lenght"));
  Process game{{program_path("tutti"), "--play", level, "--profile", folder.path()}, {"DISPLAY"}};
  EXPECT_THAT(game.await_exit().err, testing::StartsWith(warning));
}

TEST(Playing, ALinkCannotAddFlags) {
  for (const char* escape : {"--", "++", "--name=x"}) {
    const Finished run = run_program("tutti", {"join", "tutti://127.0.0.1:1", escape, "--version"});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, ContainsRegex("a link is one word"));
  }
}

TEST_F(Window, AFailureAfterADoubleClickShowsInABoxUntilItIsDismissed) {
  const std::string blocked = folder.write("blocked", "");
  Process game{{program_path("tutti")},
               {"DISPLAY=" + display.name(), "HOME=" + blocked, "XDG_DATA_HOME", "XDG_CONFIG_HOME",
                "TUTTI_PROFILE"}};
  EXPECT_THAT(game.await_line("error: "), testing::HasSubstr(blocked));
  display.await_picture(
      [](const Screenshot& shot) { return shot.at(320, 120) != Screenshot::Pixel{}; });
  display.xdotool({"mousemove", "320", "120", "key", "Return"});
  EXPECT_NE(game.await_exit().status, 0);
}

TEST_F(Window, WithoutAGraphicsDriverIsASentence) {
  RunningGame game{display,
                   {"--profile", folder.path()},
                   {"LIBGL_DRIVERS_PATH=/none", "__GLX_VENDOR_LIBRARY_NAME=mesa",
                    "MESA_LOADER_DRIVER_OVERRIDE=none", "GALLIUM_DRIVER=none"}};
  const Finished run = game.await_exit();
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, ContainsRegex("no OpenGL"));
}

TEST_F(Window, KeepsALogOfItsDriverAndScreensWithoutThePassword) {
  RunningGame game = start_game({"--connect", "127.0.0.1:1", "--password", "sesame"});
  game.await_screen("failure");
  EXPECT_THAT(profile_text("tutti.log"),
              testing::AllOf(ContainsRegex("starts on Linux.*graphics: .*refused"),
                             testing::Not(ContainsRegex("sesame"))));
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
