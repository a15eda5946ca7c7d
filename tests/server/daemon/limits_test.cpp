#include "tests/server/daemon/threaded_server.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

// Two bots are in the middle of a match in the room "main".
class DuringAMatch : public testing::Test {
 protected:
  DuringAMatch() {
    await_that([this] { return server.control().status()->running_matches == 1; });
  }

  void reload(const std::string& toml) const {
    const Finished reloaded = server.reload(toml);
    ASSERT_EQ(reloaded.status, 0) << reloaded.err;
  }

  std::string refusal_under(const std::string& toml, const GuestOptions& guest = {}) const {
    reload(toml);
    return Guest{server, "Bob", guest}.await_refusal();
  }

  void TearDown() override {
    EXPECT_EQ(admin_json(server, {"status"})["matches_running"], 1);
    EXPECT_THAT(
        server.admin({"players"}).out,
        testing::ContainsRegex("playing.*bot1.*playing.*bot2|playing.*bot2.*playing.*bot1"));
    server.control().shut_down();
    server.await_end();
    const json verdict = verdicts_of(server).at(0);
    EXPECT_EQ(verdict["verdict"], "witnessed");
    for (const json& bot : players_of(bots)) EXPECT_EQ(bot["final_hash"], verdict["final_hash"]);
  }

  ThreadedServer server{{{"bar", bar_level_json(200)}}};
  Process bots{
      server.bots({"--count", "2", "--level", "bar", "--lives", "0", "--style", "wander"})};
};

TEST_F(DuringAMatch, EachLimitRefusesANewcomerInWords) {
  EXPECT_THAT(refusal_under("max_players = 1"), HasSubstr("the server is full"));
  EXPECT_THAT(refusal_under("max_room_players = 1"), HasSubstr("room 'main' is full"));
  EXPECT_THAT(refusal_under("max_rooms = 1", {.room = "other"}), HasSubstr("limit of 1 rooms"));
  EXPECT_THAT(refusal_under("exempt_loopback = false\nmax_connections_per_address = 1"),
              HasSubstr("your address has its limit of 1 connections"));

  reload("exempt_loopback = false\nmax_rooms_per_address = 1\nchat_per_minute = 1\nchat_burst = 1");
  Guest ada{server, "Ada", {.room = "first"}};
  EXPECT_THAT(Guest(server, "Bob", {.room = "second"}).await_refusal(),
              HasSubstr("your address has its limit of 1 rooms"));
  for (const char* line : {"one", "two"}) ada.session().say(line);
  EXPECT_THAT(ada.await_refusal(), HasSubstr("chatting too fast"));
}

TEST_F(DuringAMatch, APasswordAndAnAllowListKeepOnlyOthersOut) {
  EXPECT_THAT(refusal_under("password = 'sesame'\nmotd = 'Be kind'"),
              HasSubstr("needs a password"));
  Guest ada{server, "Ada", {.password = "sesame", .room = "other"}};
  EXPECT_EQ(ada.session().server().value().message_of_the_day, "Be kind");

  const KeyPair listed = KeyPair::generate();
  const KeyPair unlisted = KeyPair::generate();
  EXPECT_THAT(refusal_under("allow = ['" + listed.public_key().hex() + "']", {unlisted}),
              HasSubstr("yours is " + unlisted.public_key().hex()));
  EXPECT_THAT(ada.await_refusal(), HasSubstr("allow list"));
  EXPECT_TRUE(Guest(server, "Eve", {.key = listed, .room = "other"}).is_in_room());
  reload("");  // Or the bots would be put out as soon as their match is over.
}

TEST(ServerLimits, ARestartedClientGetsItsAvatarBackWhenEveryLimitIsReached) {
  const ThreadedServer server{{{"bar", bar_level_json(200)}},
                              "max_players = 1\nmax_rooms = 1\nmax_room_players = 1\n"
                              "exempt_loopback = false\nmax_connections_per_address = 1"};
  const KeyPair key = KeyPair::generate();
  Guest frozen{server, "Ada", {key}};
  frozen.start_match();
  Guest restarted{server, "Ada", {key}};
  ASSERT_TRUE(restarted.is_in_room()) << restarted.await_refusal();
  restarted.run_until([&] { return restarted.session().match() != nullptr; });
  EXPECT_EQ(restarted.session().match()->header().id, frozen.session().match()->header().id);
  EXPECT_EQ(restarted.session().match()->slot(), Slot{0});
}

TEST(ServerLimits, AStandingRoomGoesOnToItsNextLevelWhenAMatchIsTooLong) {
  const ThreadedServer server{
      {{"bar", bar_level_json(1)}, {"long", bar_level_json(200)}},
      "max_match_s = 1\n[[rooms]]\nname = 'main'\nlevels = ['long', 'bar']\nlives = 0"};
  Guest ada{server, "Ada"};
  EXPECT_EQ(ada.session().room().value().level.name, "long");
  ada.play();
  ada.run_until([&] { return ada.session().room().value().level.name == "bar"; });
  EXPECT_EQ(verdicts_of(server).at(0)["verdict"], "witnessed");
}

}  // namespace
}  // namespace tutti
