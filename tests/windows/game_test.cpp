#include <fstream>

#include <nlohmann/json.hpp>

#include "tests/client/app/lab_player.hpp"
#include "tests/support/lab_server.hpp"
#include "tests/windows/under_wine.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string text_in(const std::filesystem::path& file) {
  return std::string{text_of(*read_file(file, 1 << 20))};
}

void open_hosting(LabPlayer& player, bool is_for_anywhere) {
  player.start();
  player.game->await_screen("menu");
  player.press({"Down", "Down", "Return"});
  player.host(is_for_anywhere);
}

void admit(LabPlayer& host, LabPlayer& guest) {
  host.game->await_screen("lobby knock answerable");
  host.press({"Return"});
  guest.game->await_screen("lobby members=2");
}

TEST_F(UnderWine, AWindowOfEachSystemPlaysOnALinuxServer) {
  const LabHost& server_host = lab.add_server();
  LabServer server{server_host, {}};
  LabPlayer there{windows.host, "Zoë", windows.game()};
  LabPlayer here{lab.add_machine(home), "Grace"};
  for (LabPlayer* player : {&there, &here}) player->start({"--connect", server_host.address});
  EXPECT_THAT(play_together(there, here), HasSubstr("ticks=120 "));
  server.process.await_line("is recorded as");
  const Finished run =
      windows.tuttictl({"verify", server.folder.path() / "data/replays", "--trust", server.key});
  EXPECT_THAT(run.out, HasSubstr("witnessed"));
  EXPECT_THAT(there.game->err(), Not(HasSubstr("warning: ")));
}

TEST_F(UnderWine, ALinuxWindowFindsTheGameThatItHostsNearbyAndPlaysItsLevel) {
  LabPlayer host{windows.host, "Zoë", windows.game()};
  LabPlayer guest{lab.add_machine(home), "Grace"};
  host.profile.write("levels/моё.json", bar_level_json(3));
  open_hosting(host, false);
  host.game->await_screen("lobby members=1");
  host.click(880, 626);
  host.game->await_screen("room-setup");
  host.press({"shift+Tab", "shift+Tab", "shift+Tab", "Return", "Down", "Return"});
  host.game->await_screen("upload chosen");
  host.press({"Right", "Return"});
  host.game->await_screen("lobby members=1");

  guest.open_join_screen();
  guest.game->await_screen("join servers=1");
  guest.click(300, 316);
  admit(host, guest);
  EXPECT_THAT(play_together(host, guest), HasSubstr("ticks=180 "));
  EXPECT_THAT(host.game->err(), Not(HasSubstr("warning: ")));
}

TEST_F(UnderWine, JoinListsAServerNearby) {
  const LabServer server{lab.add_machine(home), {"name=Next door"}};
  EXPECT_THAT(windows.tuttictl({"servers", "--lan"}).out, HasSubstr("Next door"));
  windows.shut_down();
  LabPlayer player{windows.host, "Zoë", windows.game()};
  player.open_join_screen();
  player.game->await_screen("join servers=1");
}

class BehindARouter : public UnderWine, public testing::WithParamInterface<RouterKind> {
 protected:
  BehindARouter() : UnderWine(GetParam()) {}
};

TEST_P(BehindARouter, AFriendElsewhereComesThroughThePortThatItOpened) {
  LabPlayer host{windows.host, "Zoë", windows.game()};
  LabPlayer guest{lab.add_machine(lab.add_home(RouterKind::maps_nothing)), "Grace"};
  open_hosting(host, true);
  const std::string invitation =
      host.game->await_line("invite tutti://" + home.router.address + ":27115/main#");
  guest.start({"--connect", invitation.substr(invitation.find("tutti://"))});
  admit(host, guest);
  host.press({"alt+F4"});
  EXPECT_EQ(host.game->await_exit().status, 0);
  EXPECT_EQ(NetworkLab::forwarded_ports(home), "");
}

INSTANTIATE_TEST_SUITE_P(, BehindARouter, testing::Values(RouterKind::upnp, RouterKind::nat_pmp));

TEST_F(UnderWine, AProfileGoesThereAndBackWithItsKeyAndItsResults) {
  LabPlayer here{lab.add_machine(home), "Zoë"};
  LabPlayer there{windows.host, "Zoë", windows.game()};
  const std::string level = scratch.write("bar.json", bar_level_json(2));
  const auto play_and_hand_over = [&](LabPlayer& from, const LabPlayer& to, std::size_t matches) {
    from.start({"--play", level});
    from.game->await_line("result ");
    from.game->await("it kept no replay", [&] {
      return list_folder(from.profile.path() / "history/replays").size() == matches;
    });
    from.press({"alt+F4"});
    from.quit();
    EXPECT_THAT(from.file("tutti.log"), Not(HasSubstr("cannot")));
    std::filesystem::remove_all(to.profile.path());
    std::filesystem::copy(from.profile.path(), to.profile.path(),
                          std::filesystem::copy_options::recursive);
  };
  play_and_hand_over(here, there, 1);
  const std::string key = here.file("player.key");
  play_and_hand_over(there, here, 2);
  play_and_hand_over(here, there, 3);
  EXPECT_EQ(here.file("player.key"), key);
  EXPECT_EQ(windows.tuttictl({"verify", there.profile.path() / "history/replays", "--level", level})
                .status,
            0);
}

TEST_F(UnderWine, TwoShareTheKeyboardAndEachSteersTheirOwn) {
  // Only those who leave the middle are not hit.
  const std::string level = scratch.write("level.json", R"({"tutti": 1, "length": 240, "objects":
      [{"size": [6, 20], "collider": "square", "start": 200}]})");
  LabPlayer couch{windows.host, "Zoë", windows.game()};
  couch.profile.write("levels/level.json", text_in(level));
  couch.start();
  couch.game->await_screen("menu");
  couch.press({"Return"});
  couch.game->await_screen("levels");
  couch.click(150, 390);
  couch.click(600, 668);
  couch.game->await_screen("levels couch joined=0");
  couch.press({"space", "Shift_R"});
  couch.game->await_screen("levels couch joined=2");
  couch.press({"Return"});
  couch.game->await_screen("levels");
  couch.click(1040, 668);
  couch.game->await_screen("play");
  couch.display.xdotool({"keydown", "Right"});
  couch.game->await_line("result ");
  const std::filesystem::path replays = couch.profile.path() / "history/replays";
  couch.game->await("it kept no replay", [&] { return !list_folder(replays).empty(); });
  const nlohmann::json players =
      nlohmann::json::parse(
          run_program("tuttictl", {"verify", "--json", replays, "--level", level}).out)
          .at("players");
  ASSERT_EQ(players.size(), 2U);
  EXPECT_GT(players[0].at("hits"), 0);
  EXPECT_EQ(players[1].at("hits"), 0);
}

TEST_F(UnderWine, TheStudioSavesAnEditUnderAnyName) {
  const VirtualDisplay display{1400, 800};
  const std::filesystem::path level = scratch.path() / "私の level";
  RunningGame studio{
      display, windows.host, windows.game(), {"--studio", level, "--size", "1280x720"}};
  studio.await_line("screen studio");
  display.focus_window("Tutti");
  const auto objects = [&] {
    return nlohmann::json::parse(std::ifstream{level / "level.json"}).at("objects").size();
  };
  display.xdotool({"sleep", "2", "key", "ctrl+s"});
  studio.await("it saved nothing", [&] { return std::filesystem::exists(level / "level.json"); });
  const std::size_t before = objects();
  display.xdotool({"getwindowfocus", "mousemove", "--window", "%1", "70", "100", "sleep", "0.5",
                   "click", "1", "sleep", "0.5", "key", "ctrl+s", "key", "ctrl+q"});
  EXPECT_EQ(studio.await_exit().status, 0);
  EXPECT_EQ(objects(), before + 1);
  EXPECT_THAT(text_in(windows.default_profile() / "tutti.log"), HasSubstr("Windows"));
}

TEST_F(UnderWine, ALinkOpensTheGameOnceSettingsHasRegisteredIt) {
  const LabHost& server_host = lab.add_server();
  LabServer server{server_host, {}};
  LabPlayer player{windows.host, "Zoë", windows.game()};
  player.start();
  player.game->await_screen("menu");
  player.press({"Down", "Down", "Down", "Down", "Down", "Return"});
  player.game->await_screen("settings");
  player.click(1000, 70);
  player.game->await("it registered nothing", [&] {
    return windows.run({"reg", "query", R"(HKCU\Software\Classes\tutti\shell\open\command)"})
               .status == 0;
  });
  player.quit();

  // Wine looks for a scheme only among the whole machine's.
  windows.run({"reg", "copy", R"(HKCU\Software\Classes\tutti)", R"(HKLM\Software\Classes\tutti)",
               "/s", "/f"});
  const Process link{windows.host.command(windows.under_wine(
                         {"start", "tutti://" + server_host.address + "/linked#" + server.key})),
                     player.display.environment()};
  EXPECT_THAT(server.process.await_line("linked"), HasSubstr("room"));
}

TEST_F(UnderWine, AProfileThatCannotBeMadeShowsInABoxAfterADoubleClick) {
  std::ofstream{windows.default_profile()} << "in the way";
  const VirtualDisplay display;
  Process game{windows.host.command(windows.game()), display.environment()};
  display.focus_window("^Tutti$");
  EXPECT_TRUE(game.is_running());
  display.xdotool({"sleep", "1", "key", "Return"});
  const Finished run = game.await_exit();
  EXPECT_NE(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("Tutti"));
}

}  // namespace
}  // namespace tutti
