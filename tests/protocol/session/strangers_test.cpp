#include "tests/protocol/session/expectations.hpp"

// Nothing that someone else does may change a player's result.
namespace tutti {
namespace {

const SimClientOptions kBot{.client = {{.bot = true}, Simulation::for_a_bot}};

std::size_t team_of(const SimWorld& world) { return world.first_match().outcome->players.size(); }

TEST(Strangers, ALatecomerToCoopWatchesEvenIfTheyAskToPlay) {
  SimWorld world{config_with(sweeping_level(10))};
  world.add_party(1, {.join = join_with({Mode::coop, 0})});
  ASSERT_TRUE(world.run_to(Tick{30}));
  SimClient& late = world.add_party(1);
  late.session().request(Request::spectate);
  late.session().request(Request::play);
  ASSERT_TRUE(world.play_out());
  EXPECT_EQ(team_of(world), 1U);
  EXPECT_FALSE(late.match()->slot());
  expect_all_in_step(world);
}

TEST(Strangers, ABotDropsInOnBotsButNeverOnPeople) {
  for (const bool starter_is_bot : {false, true}) {
    SimWorld world{config_with(sweeping_level(10))};
    world.add_party(1, {.client = {{.bot = starter_is_bot}}, .join = join_with_drop_in(0)});
    ASSERT_TRUE(world.run_to(Tick{30}));
    world.add(kBot);
    ASSERT_TRUE(world.play_out());
    EXPECT_EQ(team_of(world), starter_is_bot ? 2U : 1U);
  }
}

TEST(Strangers, ABotThatSlipsInAfterAPersonHasReadiedSitsCoopOut) {
  for (const bool was_there_first : {false, true}) {
    SimWorld world{config_with(sweeping_level(2))};
    SimClient& first = world.add_party(2, {.join = join_with({Mode::coop, 0}), .readies = false});
    if (was_there_first) world.add_party(1, kBot);
    first.options.readies = true;
    world.run_for(2s);
    if (!was_there_first) world.add_party(1, kBot);
    world.clients[1].options.readies = true;
    ASSERT_TRUE(world.play_out());
    EXPECT_EQ(team_of(world), was_there_first ? 3U : 2U);
  }
}

TEST(Strangers, ABotThatCameDuringAMatchSitsTheNextOutToo) {
  SimWorld world{config_with(sweeping_level(3))};
  SimClient& host = world.add_party(1, {.join = join_with({Mode::coop, 0})});
  ASSERT_TRUE(world.run_to(Tick{30}));
  world.add(kBot);
  ASSERT_TRUE(world.play_out());
  host.options.readies = true;
  ASSERT_TRUE(world.run_until([&] { return world.server.matches().size() == 2; }, 5s));
  EXPECT_EQ(world.server.matches().at(1).plan.header.players.size(), 1U);
}

TEST(Strangers, ABotFromElsewhereNeverJoinsPeopleInCoop) {
  SimWorld world{config_with(sweeping_level(2))};
  SimClient& host = world.add_party(1, {.join = join_with({Mode::coop, 0}), .readies = false});
  world.add_party(1, {.client = kBot.client, .address = {7}});
  host.session().request(Request::start);
  ASSERT_TRUE(world.play_out());
  EXPECT_EQ(team_of(world), 1U);
}

TEST(Strangers, InAStandingCoopRoomBotsWatchWhilePeoplePlay) {
  HubConfig config = config_with(sweeping_level(2));
  config.standing_rooms = {{"main", {.options = {Mode::coop, 0}}}};
  SimWorld world{config};
  SimClient& bot = world.add_party(1, {.client = kBot.client, .readies = false});
  world.add_party(1);
  ASSERT_TRUE(world.play_out());
  EXPECT_EQ(team_of(world), 1U);
  EXPECT_FALSE(bot.match()->slot());

  world.clients[1].session().request(Request::leave_room);
  bot.options.readies = true;
  EXPECT_TRUE(world.run_until([&] { return world.server.matches().size() == 2; }, 5s));
}

TEST(Strangers, ThoseWhoDroppedInHaveNoVoteAndBlockNone) {
  SimWorld world{config_with(sweeping_level(60))};
  SimClient& starter = world.add_party(1, {.join = join_with_drop_in(0)});
  ASSERT_TRUE(world.run_to(Tick{30}));
  world.add_party(2);
  world.run_for(2s);
  for (SimClient* late : {&world.clients[1], &world.clients[2]}) {
    ASSERT_TRUE(late->match()->slot());
    late->session().request(Request::vote_to_end);
    EXPECT_EQ(next_refusal(world, *late), "only those who started the match can vote to end it");
  }
  world.run_for(3s);
  ASSERT_FALSE(world.first_match().outcome);
  starter.session().request(Request::vote_to_end);
  EXPECT_TRUE(world.run_until([&] { return world.first_match().outcome.has_value(); }, 3s));
}

TEST(Strangers, AKickInAMatchSilencesAtOnceAndRemovesOnlyAfterTheResult) {
  SimWorld world{config_with(sweeping_level(8))};
  SimClient& host = world.add_party(2, {.join = join_with(kZen)});
  SimClient& leader = world.clients[1];
  ASSERT_TRUE(world.run_to(Tick{30}));
  host.session().kick(leader.session().self()->id);
  host.session().request(Request::vote_to_end);
  world.run_for(1s);
  leader.cut_stream();  // Coming back changes nothing either way.
  world.run_for(1s);
  leader.session().say("hey");
  EXPECT_EQ(next_refusal(world, leader), "the host kicked you, so that line was not sent");
  EXPECT_THAT(host.session().chat(), testing::Each(testing::Field(&ChatLine::name, "")));
  EXPECT_THAT(world.server.notes(),
              testing::Contains(testing::MatchesRegex("'player 1' .* kicks 'player 2' .* 'main'")));

  ASSERT_TRUE(world.play_out());
  ASSERT_NE(leader.match()->end(), nullptr);
  EXPECT_EQ(leader.match()->end()->result.standings[1].progress, 1);
  expect_undisturbed(leader);

  host.options.readies = leader.options.readies = true;
  ASSERT_TRUE(world.run_until([&] { return !leader.session().room(); }, Room::kKickedLinger + 1s));
  EXPECT_EQ(next_refusal(world, leader), "the host kicked you from the room");
  EXPECT_EQ(world.server.matches().at(1).plan.header.players.size(), 1U);
  leader.session().join({});
  EXPECT_EQ(next_refusal(world, leader), "you were kicked from room 'main'");
}

TEST(Strangers, AKickedPlayerDoesNotInheritTheRoom) {
  SimWorld world{config_with(sweeping_level(8))};
  SimClient& host = world.add_party(3, {.join = join_with(kZen)});
  ASSERT_TRUE(world.run_to(Tick{30}));
  host.session().kick(world.clients[1].session().self()->id);
  host.session().request(Request::leave_room);
  world.run_for(1s);
  EXPECT_TRUE(world.clients[2].session().is_host());
}

TEST(Strangers, NamesShowAllThatIsInThemAndNeverTheHostsMark) {
  SimWorld world{config_with(sweeping_level(2))};
  const auto shown = [&](const std::string& name) {
    return world.add_party(1, {.client = {{.name = name}}, .readies = false})
        .session()
        .self()
        ->name;
  };
  EXPECT_EQ(shown("Ro\u200bbin"), "Robin");
  EXPECT_EQ(shown("Ro\u200dbin\ufe0f"), "Robin");
  EXPECT_EQ(shown("★ Robin"), "Robin");
  EXPECT_EQ(shown("\u00a0Robin \u3000 Hood\u2800"), "Robin Hood");
  EXPECT_EQ(shown("\u3164"), "Player");
  // Emoji and Persian are spelt with joiners.
  for (const std::string name : {"👩\u200d🚀 ❤\ufe0f", "علی\u200cرضا"})
    EXPECT_EQ(shown(name), name);
  EXPECT_EQ(room_name_from("ma\u200bin\u3164"), "main");
}

}  // namespace
}  // namespace tutti
