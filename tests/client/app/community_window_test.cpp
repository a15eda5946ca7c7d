#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/client/app/lab_player.hpp"
#include "tests/support/lab_server.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

class WindowsInALab : public testing::Test {
 protected:
  void SetUp() override {
    if (!NetworkLab::is_possible()) GTEST_SKIP() << "this system allows no network namespace";
    lab.emplace();
  }

  const LabHost& machine_behind(RouterKind router) {
    return lab->add_machine(lab->add_home(router));
  }

  std::optional<NetworkLab> lab;
};

TEST_F(WindowsInALab, TwoBehindRoutersThatMapNothingPlayTheHostsLevelAfterOneTypesACode) {
  LabCommunity community{*lab};
  LabPlayer host{machine_behind(RouterKind::maps_nothing), "Ada"};
  LabPlayer guest{machine_behind(RouterKind::maps_nothing), "Grace"};
  host.visit(*community.member_hosts[0]);
  guest.visit(*community.member_hosts[0]);

  // The host picks a level of their own in their lobby, and only then gives up on the router.
  host.profile.write("levels/mine.json", R"({"tutti": 1, "name": "Mine", "length": 150})");
  host.start();
  host.press({"Down", "Down", "Return"});
  host.host(true);
  host.game->await_screen("lobby unreachable offer");
  host.press({"Escape"});
  host.game->await_screen("lobby members=1");
  host.click(880, 626);
  host.game->await_screen("room-setup");
  host.press({"shift+Tab", "shift+Tab", "shift+Tab", "Return", "Down", "Return"});
  host.game->await_screen("upload chosen");
  host.press({"Right", "Return"});
  host.game->await_screen("lobby members=1");
  host.click(1110, 686);
  host.game->await_screen("lobby unreachable offer");
  host.press({"Return"});
  const std::string invitation = host.game->await_line("code=");
  EXPECT_THAT(invitation, HasSubstr("tutti://" + community.member_hosts[1]->address));
  const Finished list = Process{community.centre_host.command({program_path("tuttictl"), "servers",
                                                               "--connect", "localhost"})}
                            .await_exit();
  EXPECT_THAT(list.out, testing::AllOf(HasSubstr("South"), testing::Not(HasSubstr("Ada's game"))));

  std::string code = invitation.substr(invitation.find("code=") + 5).erase(3, 1);
  ASSERT_EQ(code.size(), 6U);
  for (char& character : code) character = static_cast<char>(std::tolower(character));
  guest.open_join_screen();
  guest.display.xdotool({"type", code});
  guest.press({"Return"});
  EXPECT_THAT(play_together(host, guest), HasSubstr("ticks=150 "));
  community.centre.process.await_line("another server published match");
}

TEST_F(WindowsInALab, AFriendElsewhereComesThroughThePortThatTheRouterOpened) {
  LabHome& home = lab->add_home(RouterKind::upnp);
  LabPlayer host{lab->add_machine(home), "Ada"};
  LabPlayer guest{machine_behind(RouterKind::maps_nothing), "Grace"};
  host.start();
  host.press({"Down", "Down", "Return"});
  host.host(true);
  const std::string invitation =
      host.game->await_line("invite tutti://" + home.router.address + ":27115/main#");

  guest.start({"--connect", invitation.substr(invitation.find("tutti://"))});
  host.game->await_screen("lobby knock answerable");
  host.press({"Return"});
  guest.game->await_screen("lobby members=2");
  host.quit();
  EXPECT_EQ(NetworkLab::forwarded_ports(home), "");
}

TEST_F(WindowsInALab, SomeoneNearbyPicksAHostedGameFromTheListAndNoPortIsOpened) {
  LabHome& home = lab->add_home(RouterKind::upnp);
  LabPlayer host{lab->add_machine(home), "Ada"};
  LabPlayer guest{lab->add_machine(home), "Grace"};
  host.start();
  host.press({"Down", "Down", "Return"});
  host.host(false);
  host.game->await_screen("lobby members=1");

  guest.open_join_screen();
  guest.game->await_screen("join servers=1");
  guest.click(300, 316);
  host.game->await_screen("lobby knock answerable");
  host.press({"Return"});
  guest.game->await_screen("lobby members=2");
  EXPECT_EQ(NetworkLab::forwarded_ports(home), "");
}

TEST_F(WindowsInALab, AHostWhoKnowsNoCommunityIsToldTheOtherWaysAndACodeIsRefusedInWords) {
  LabPlayer player{machine_behind(RouterKind::maps_nothing), "Ada"};
  player.start({"--connect", "KQ7-M2X"});
  EXPECT_THAT(player.game->await_line("error: "), HasSubstr("join one of its servers once"));
  player.game->await_screen("join");
  player.press({"Escape", "Down", "Down", "Return"});
  player.host(true);
  player.game->await_screen("lobby unreachable");
}

TEST_F(WindowsInALab, QuickPlayFindsWhereSomeoneIsAndADrainTakesBothAlong) {
  LabCommunity community{*lab};
  LabPlayer first{machine_behind(RouterKind::maps_nothing), "Ada"};
  LabPlayer second{machine_behind(RouterKind::maps_nothing), "Grace"};
  second.visit(*community.member_hosts[1]);
  second.quit();
  first.visit(*community.member_hosts[0]);
  first.game->await_line("code=");

  second.open_join_screen();
  second.game->await_screen("join servers=2");
  second.click(1100, 64);
  second.game->await_screen("lobby members=2");

  community.members[0].process.signal(SIGTERM);
  for (LabPlayer* player : {&first, &second})
    player->game->await_line("invite tutti://" + community.member_hosts[1]->address +
                             ":27115/Ada#");
  EXPECT_EQ(community.members[0].process.await_exit().status, 0);
  EXPECT_THAT(play_together(first, second), HasSubstr("ticks=120 "));
}

TEST_F(WindowsInALab, ServersAreSearchedAndKeptAsFavouritesAndACommunityIsForgotten) {
  const LabCommunity community{*lab};
  LabPlayer player{machine_behind(RouterKind::maps_nothing), "Ada"};
  player.visit(*community.member_hosts[0]);
  EXPECT_THAT(player.file("communities"),
              testing::AllOf(HasSubstr(community.centre_host.address), HasSubstr(" Night owls")));
  player.open_join_screen();
  player.game->await_screen("join servers=2");
  player.click(300, 256);
  player.display.xdotool({"type", "SOUTH"});
  player.game->await_screen("join servers=1");
  player.click(1000, 634);
  player.click(670, 256);
  player.game->await_screen("join communities");
  EXPECT_THAT(player.file("favourites"), HasSubstr(" South"));

  player.click(500, 558);
  player.press({"Escape"});
  player.game->await_screen("join servers=1");
  EXPECT_EQ(player.file("communities"), "");
}

}  // namespace

}  // namespace tutti
