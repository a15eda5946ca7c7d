#include "tests/protocol/session/expectations.hpp"

// Who gets in, and the terms on which a match is recorded.
namespace tutti {
namespace {

MatchHeader header_of_a_match(const HubConfig& config, const JoinRoom& join,
                              const std::optional<LoadedLevel>& upload = {}) {
  SimWorld world{config};
  SimClient& host = world.add_party(1, {.join = join, .readies = false});
  if (upload) host.session().upload(*upload);
  world.run_for(1s);
  host.options.readies = true;
  EXPECT_TRUE(world.play_out());
  return world.verify(world.first_match()).header.value();
}

HubConfig taking_uploads() {
  HubConfig config = config_with(sweeping_level(1));
  config.uploads.max_bytes = 100'000;
  return config;
}

TEST(Terms, ALockedRoomsMatchIsPrivateUnlessItsHostPublishes) {
  const HubConfig config = taking_uploads();
  EXPECT_FALSE(header_of_a_match(config, {}).ranking.is_private);
  EXPECT_TRUE(header_of_a_match(config, {.password = "pw"}).ranking.is_private);
  const JoinRoom published{.password = "pw", .settings = {.publish = true}};
  EXPECT_FALSE(header_of_a_match(config, published).ranking.is_private);
  EXPECT_FALSE(header_of_a_match(config, published, sweeping_level(2)).ranking.is_private);
}

TEST(Terms, UploadsAndPlayersSeedsOpenNoBoardUnlessTheOperatorAllows) {
  HubConfig config = taking_uploads();
  const JoinRoom seeded = join_with({.seed = Seed{7}});
  EXPECT_EQ(header_of_a_match(config, {}).ranking,
            (RankingTerms{.new_board = NewBoard::unless_ended_early, .team_counts_keys = true}));
  EXPECT_EQ(header_of_a_match(config, seeded).ranking.new_board, NewBoard::never);
  const MatchHeader uploaded = header_of_a_match(config, {}, sweeping_level(2));
  EXPECT_EQ(uploaded.ranking.new_board, NewBoard::never);
  EXPECT_EQ(uploaded.level_title, "Uploaded: Sweeps");

  config.new_boards = {.uploads = true, .early_ends = true};
  EXPECT_EQ(header_of_a_match(config, {}, sweeping_level(2)).ranking.new_board, NewBoard::always);
  EXPECT_EQ(header_of_a_match(config, seeded).ranking.new_board, NewBoard::never);
  config.new_boards = {.chosen_seeds = true};
  EXPECT_EQ(header_of_a_match(config, seeded).ranking.new_board, NewBoard::unless_ended_early);

  config.new_boards = {};
  config.standing_rooms = {{"main", seeded.settings}};
  EXPECT_EQ(header_of_a_match(config, {}).ranking.new_board, NewBoard::unless_ended_early);
}

TEST(Terms, OneAddressOpensOnlyAFewBoardsWithUnusualRules) {
  RuleAllowance allowance;
  const Instant now{1h};
  const auto at_speed = [](int speed) { return RuleAllowance::Rules{.lives = 3, .speed = speed}; };
  int granted = 0;
  for (int speed = 101; speed <= 200; ++speed) {
    granted += allowance.grants(at_speed(speed), "flooder", now) ? 1 : 0;
  }
  EXPECT_EQ(granted, RuleAllowance::kBurst);
  EXPECT_FALSE(allowance.grants({.lives = 3, .speed = 100, .team = 9}, "flooder", now));
  EXPECT_TRUE(allowance.grants(at_speed(100), "flooder", now));
  EXPECT_TRUE(allowance.grants(at_speed(101), "flooder", now)) << "it was granted before";
  EXPECT_TRUE(allowance.grants(at_speed(199), "neighbour", now));
  EXPECT_TRUE(allowance.grants(at_speed(198), "flooder", now + RuleAllowance::kInterval));
}

TEST(Terms, AMatchPastItsAddresssAllowanceOpensNoBoardUnlessTheOperatorAllows) {
  for (const bool any_rules : {false, true}) {
    HubConfig config = config_with(sweeping_level(1));
    config.new_boards.any_rules = any_rules;
    SimWorld world{config};
    for (int room = 0; room <= RuleAllowance::kBurst; ++room) {
      JoinRoom join = join_with({.speed = 101 + room});
      join.room = std::to_string(room);
      world.add({.join = join, .origin = "flooder"});
    }
    world.run_for(3s);
    EXPECT_EQ(
        std::ranges::count(world.server.matches(), NewBoard::never,
                           [](const auto& match) { return match.plan.header.ranking.new_board; }),
        any_rules ? 0 : 1);
  }
}

TEST(Passwords, AnOpenRoomRefusesOneUnlessItIsTheServers) {
  HubConfig config = config_with(sweeping_level(1));
  config.password = "sesame";
  SimWorld world{config};
  const auto joining_with = [](const std::string& password) {
    return SimClientOptions{.client = {{.password = "sesame"}},
                            .join = JoinRoom{.password = password},
                            .readies = false};
  };
  world.add_party(1, joining_with(""));
  EXPECT_THAT(next_refusal(world, world.add(joining_with("pw"))), HasSubstr("has no password"));
  EXPECT_TRUE(world.add_party(1, joining_with("sesame")).session().room());
}

TEST(Passwords, AStrangerCannotSwapALockedRoomForAnOpenOneWhileItsMembersAreAway) {
  SimWorld world{config_with(sweeping_level(1))};
  SimClient& owner = world.add_party(1, {.join = JoinRoom{.password = "pw"}, .readies = false});
  owner.cut_stream();
  owner.crash();
  world.run_for(1s);
  EXPECT_EQ(next_refusal(world, world.add({.readies = false})), "room 'main' needs a password");
}

TEST(Passwords, WrongOnesAreThrottledByAddressAndBarelyLogged) {
  HubConfig config = config_with(sweeping_level(1));
  config.password = "sesame";
  SimWorld world{config};
  const auto answer = [&](const std::string& password, const Origin& origin) {
    return failure_of(world, world.add({.client = {{.password = password}},
                                        .join = std::nullopt,
                                        .weather = {.delay = 1ms},
                                        .origin = origin}));
  };
  std::vector<std::string> answers(100);
  for (std::string& told : answers) told = answer("barley", "guesser");
  EXPECT_EQ(std::ranges::count(answers, "wrong server password"), Hub::kWrongPasswordBurst);
  EXPECT_THAT(answer("sesame", "guesser"), HasSubstr("too many wrong passwords"));
  EXPECT_EQ(world.server.notes().size(), Hub::kLoggedRefusalRate.burst);
  EXPECT_EQ(answer("sesame", "neighbour"), "nothing failed");

  world.run_for(Hub::kWrongPasswordInterval);
  EXPECT_EQ(answer("sesame", "guesser"), "nothing failed");
  EXPECT_EQ(answer("barley", "guesser"), "wrong server password");
  EXPECT_THAT(world.server.notes().back(), HasSubstr("91 more were refused"));
}

TEST(Passwords, GuessesAtARoomCountAcrossConnectionsEvenFromAnExemptAddress) {
  SimWorld world{config_with(sweeping_level(1))};
  world.add_party(1, {.join = JoinRoom{.password = "pw"}, .readies = false});
  const auto answer = [&] {
    return next_refusal(world, world.add({.join = JoinRoom{.password = "no"}}));
  };
  for (int guess = 0; guess < Hub::kWrongPasswordBurst; ++guess) {
    EXPECT_EQ(answer(), "wrong password for room 'main'");
  }
  EXPECT_THAT(answer(), HasSubstr("too many wrong passwords"));
}

TEST(Passwords, ManyAddressesFillNoMemoryAndEscapeNoLimit) {
  AttemptLimiter limiter{1, 10s};
  const Instant now{1h};
  for (std::size_t i = 0; i <= AttemptLimiter::kMaxAddresses; ++i) {
    ASSERT_FALSE(limiter.wait_for(std::to_string(i), now));
    limiter.count_failure(std::to_string(i), now);
  }
  EXPECT_EQ(limiter.wait_for("another", now), 10s);
  limiter.forget_the_forgiven(now + 10s);
  limiter.count_failure("one", now + 10s);
  EXPECT_FALSE(limiter.wait_for("another", now + 10s));
}

class HostedGame : public testing::Test {
 protected:
  HostedGame() {
    HubConfig config = config_with(sweeping_level(5));
    config.doorkeeper = host.key();
    world.server.hub().operate().reconfigure(config);
    world.run_for(1s);
  }

  SimClient& knock(const Origin& origin = "somewhere") {
    SimClient& visitor = world.add({.readies = false, .origin = origin});
    world.run_for(200ms);
    return visitor;
  }

  void answer_first(bool admit) {
    host.session().answer({host.session().knocks().at(0).peer, admit});
    world.run_for(1s);
  }

  SimWorld world{config_with(sweeping_level(5))};
  SimClient& host = world.add({.readies = false});
};

TEST_F(HostedGame, AStrangerLearnsNothingUntilTheHostLetsThemInAndThenNeedNotAskAgain) {
  SimClient& visitor = knock();
  world.run_for(1min);
  EXPECT_TRUE(visitor.session().is_knocking());
  EXPECT_FALSE(visitor.session().server());
  EXPECT_TRUE(world.server.hub().operate().snapshot(world.clock.now()).locked);
  ASSERT_EQ(host.session().knocks().size(), 1U);
  EXPECT_EQ(host.session().knocks()[0].player, (PlayerInfo{"player 2", visitor.key()}));

  answer_first(true);
  EXPECT_TRUE(visitor.session().room());
  visitor.start();
  world.run_for(1s);
  EXPECT_TRUE(visitor.session().room());
  EXPECT_TRUE(host.session().knocks().empty());

  host.session().kick(visitor.session().self()->id);
  world.run_for(1s);
  visitor.start();
  world.run_for(1s);
  EXPECT_TRUE(visitor.session().is_knocking());
}

TEST_F(HostedGame, NeitherAGuestNorTheVisitorCanOpenTheDoor) {
  SimClient& guest = knock();
  answer_first(true);
  SimClient& visitor = knock();
  const AnswerKnock open{host.session().knocks().at(0).peer, true};
  EXPECT_TRUE(guest.session().knocks().empty());
  guest.session().answer(open);
  EXPECT_EQ(next_refusal(world, guest), "only whoever hosts the game can let others in");
  visitor.send_raw(encode_client_message(open));
  EXPECT_EQ(failure_of(world, visitor), "a hello must come first, and once");
  world.run_for(1s);
  EXPECT_TRUE(host.session().knocks().empty());
}

TEST_F(HostedGame, AnAddressThatIsTurnedAwayCannotPester) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    SimClient& visitor = knock();
    answer_first(false);
    EXPECT_EQ(failure_of(world, visitor), "the host did not let you in");
  }
  EXPECT_THAT(failure_of(world, knock()), HasSubstr("you may ask again in"));
  EXPECT_TRUE(knock("elsewhere").session().is_knocking());
}

TEST_F(HostedGame, OnlySoManyWaitAndNotForEver) {
  for (int visitors = 0; visitors < 30; ++visitors) knock(std::to_string(visitors / 10));
  EXPECT_EQ(host.session().knocks().size(), kMaxKnocks);
  EXPECT_THAT(failure_of(world, world.clients[9]), HasSubstr("too many are waiting"));
  world.run_for(Door::kPatience + 5s);
  EXPECT_EQ(failure_of(world, world.clients[1]), "the host did not answer");
  EXPECT_TRUE(host.session().knocks().empty());
}

}  // namespace
}  // namespace tutti
