#include "tests/protocol/session/expectations.hpp"

namespace tutti {
namespace {

class InARoom : public testing::Test {
 protected:
  static HubConfig three_levels() {
    HubConfig config = config_with(sweeping_level(2));
    config.levels.push_back(offer_level("second", sweeping_level(3)));
    config.levels.push_back(offer_level("third", sweeping_level(20)));
    config.standing_rooms = {{"public", {{"first", "second"}}}};
    return config;
  }

  SimClient& arrive(const std::string& name, const std::string& room = "main",
                    bool is_companion = false) {
    SimClient& client =
        world.add({.client = {.hello = {.name = name},
                              .simulation = Simulation::for_a_bot,
                              .is_companion = is_companion},
                   .join = JoinRoom{.room = room, .settings = {{"first", "second"}, kZen}},
                   .readies = false});
    if (is_companion) {
      client.after_frame = [&] {
        if (const auto& level = world.clients[0].session().level())
          client.session().share_level(*level);
      };
    }
    world.run_for(1s);
    return client;
  }

  std::string next_level() {
    world.run_for(1s);
    return world.clients.back().session().room()->level.name;
  }

  void start_match() {
    const std::size_t before = world.server.matches().size();
    for (SimClient& client : world.clients) client.session().request(Request::ready);
    ASSERT_TRUE(world.run_until([&] { return world.server.matches().size() > before; }, 5s));
  }

  void play_match() {
    start_match();
    ASSERT_TRUE(world.run_until([&] { return world.server.hub().running_matches() == 0; }));
  }

  SimWorld world{three_levels()};
};

TEST_F(InARoom, TheMostVotesChooseTheNextLevelAndThePlaylistThenGoesOn) {
  SimClient& ada = arrive("Ada");
  SimClient& bo = arrive("Bo");
  SimClient& cy = arrive("Cy");
  bo.session().vote_for_level("third");
  EXPECT_EQ(next_level(), "third");
  ada.session().vote_for_level("second");
  EXPECT_EQ(next_level(), "third") << "a tie changes nothing";
  cy.session().vote_for_level("second");
  EXPECT_EQ(next_level(), "second");
  play_match();
  EXPECT_EQ(world.first_match().plan.level->summary.name, "second");
  EXPECT_EQ(next_level(), "first");
  EXPECT_EQ(bo.session().self()->level_vote, "");
}

TEST_F(InARoom, ALevelIsPlayedAgainByVoteAndAVoteGoesWithItsVoter) {
  SimClient& ada = arrive("Ada");
  arrive("Bo");
  play_match();
  EXPECT_EQ(next_level(), "second");
  ada.session().vote_for_level(ada.session().room()->previous_level);
  EXPECT_EQ(next_level(), "first");
  ada.session().request(Request::leave_room);
  EXPECT_EQ(next_level(), "second");
}

TEST_F(InARoom, AVoteIsRefusedForWhatTheRoomCannotPlayAndJustBeforeAStart) {
  SimClient& ada = arrive("Ada", "public");
  SimClient& bo = arrive("Bo", "public");
  for (const char* level : {"third", "none", "/upload"}) {
    ada.session().vote_for_level(level);
    EXPECT_THAT(next_refusal(world, ada), HasSubstr("cannot play")) << level;
  }
  bo.session().request(Request::ready);
  world.run_for(12s);
  ada.session().vote_for_level("second");
  EXPECT_THAT(next_refusal(world, ada), HasSubstr("too late"));
  EXPECT_EQ(next_level(), "first");
}

TEST_F(InARoom, AWatcherWhoKeepsChangingTheirVoteCannotPutTheStartOff) {
  SimClient& ada = arrive("Ada");
  arrive("Slow");
  SimClient& pest = arrive("Pest");
  pest.session().request(Request::spectate);
  ada.session().request(Request::ready);
  for (int second = 0; second < 23; ++second) {
    pest.session().vote_for_level(second % 2 == 0 ? "second" : "third");
    world.run_for(1s);
  }
  EXPECT_EQ(world.server.matches().size(), 1U);
}

TEST_F(InARoom, AWindowIsOneVoteAndItsCompanionsDoNotHost) {
  SimClient& ada = arrive("Ada");
  SimClient& guest = arrive("Guest", "main", true);
  SimClient& bo = arrive("Bo");
  guest.session().vote_for_level("second");
  EXPECT_THAT(next_refusal(world, guest), HasSubstr("no vote"));
  ada.session().vote_for_level("third");
  world.run_for(2s);
  start_match();
  EXPECT_EQ(world.first_match().plan.header.players.size(), 3U);
  ada.session().request(Request::vote_to_end);
  bo.session().request(Request::vote_to_end);
  EXPECT_TRUE(world.run_until([&] { return world.server.hub().running_matches() == 0; }, 6s));
  ada.session().request(Request::leave_room);
  world.run_for(1s);
  EXPECT_TRUE(bo.session().is_host());
}

TEST_F(InARoom, SomeoneAloneIsNotToldOfTheirOwnVote) {
  SimClient& ada = arrive("Ada");
  start_match();
  ada.session().request(Request::vote_to_end);
  world.run_for(1s);
  EXPECT_TRUE(ada.session().self()->voted_to_end);
  EXPECT_THAT(ada.session().chat(), testing::IsEmpty());
}

TEST_F(InARoom, ANewNameReachesAllOutlastsAConnectionAndWaitsForTheMatchsEnd) {
  SimClient& ada = arrive("Ada");
  SimClient& bo = arrive("Bo");
  ada.session().rename("  ★ Grace\n");
  world.run_for(1s);
  const std::string name = bo.session().room()->members[0].name;
  EXPECT_THAT(name, testing::StartsWith("Grace"));
  EXPECT_EQ(bo.session().chat().back().text, "Ada is now called " + name);
  ada.cut_stream();
  world.run_for(3s);
  start_match();
  EXPECT_EQ(world.first_match().plan.header.players[0].name, name);
  ada.session().rename("Mallory");
  EXPECT_THAT(next_refusal(world, ada), HasSubstr("cannot change your name"));
}

TEST_F(InARoom, NobodyCanRestartAServersMatch) {
  SimClient& ada = arrive("Ada");
  start_match();
  ada.session().request(Request::restart);
  EXPECT_THAT(next_refusal(world, ada), HasSubstr("only a local game"));
  EXPECT_EQ(world.server.hub().running_matches(), 1U);
}

TEST(LocalGame, ARestartIsPlayingAgainWithinASecondAndLosesNoInput) {
  HubConfig config = config_with(sweeping_level(5));
  config.allows_restarts = true;
  SimWorld world{config};
  SimClient& player = world.add_party(2, {.join = join_with(kZen)});
  ASSERT_TRUE(world.run_to(Tick{100}));
  const MatchId first = player.match()->header().id;
  player.session().request(Request::restart);
  EXPECT_TRUE(world.run_until(
      [&] {
        return player.match()->header().id != first && player.match()->predicted().tick > Tick{};
      },
      700ms));
  ASSERT_TRUE(world.play_out());
  expect_all_in_step(world);
  for (const SimClient& client : world.clients) expect_undisturbed(client);
  EXPECT_EQ(world.verify(world.first_match()).verdict, Verdict::witnessed);
}

}  // namespace
}  // namespace tutti
