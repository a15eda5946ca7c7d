#include "tests/protocol/session/expectations.hpp"

namespace tutti {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;

const SimClientOptions kOnlooker{.readies = false};
const SimClientOptions kZenPlayer{.join = join_with(kZen)};

IpAddress v4(std::uint8_t third, std::uint8_t fourth) {
  return {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 192, 0, third, fourth};
}

HubConfig with_a_rotation() {
  HubConfig config = config_with(sweeping_level(2));
  config.levels.push_back(offer_level("second", sweeping_level(1)));
  config.standing_rooms = {{"main", {{"second", "first"}, kZen}}};
  return config;
}

auto has_line(const std::string& words) {
  return Contains(Field(&ChatLine::text, HasSubstr(words)));
}

struct Operator : testing::Test {
  Hub& hub() { return world.server.hub(); }
  Instant now() const { return world.clock.now(); }

  SimClient& start_a_match_of(int players) {
    SimClient& first = world.add_party(players, kZenPlayer);
    EXPECT_TRUE(world.run_to(Tick{60}));
    return first;
  }

  void expect_a_whole_match_for(const SimClient& player) {
    ASSERT_TRUE(world.run_until([&] { return player.has_finished(); }));
    EXPECT_EQ(world.first_match().outcome->result.ticks, Tick{600});
    expect_in_step(player, world.first_match());
    expect_undisturbed(player);
    EXPECT_EQ(world.verify(world.first_match()).verdict, Verdict::witnessed);
  }

  HubConfig config = config_with(sweeping_level(10));
  SimWorld world{config};
};

TEST_F(Operator, AMuteOutlastsAReconnectionStopsRenamingAndEnds) {
  SimClient& loud = start_a_match_of(2);
  ASSERT_TRUE(
      hub().operate().obey({OrderKind::mute, loud.key().hex(), "calm down", "mod", 20}, now()));
  loud.cut_stream();
  ASSERT_TRUE(world.run_until([&] { return loud.has_finished(); }));
  loud.session().say("too soon");
  loud.session().rename("a message");
  world.run_for(20s);
  EXPECT_THAT(loud.session().take_refusal()->reason, HasSubstr("muted you"));
  loud.session().say("at last");
  world.run_for(1s);
  EXPECT_THAT(world.clients[1].session().chat(),
              testing::AllOf(has_line("at last"), testing::Not(has_line("too soon")),
                             testing::Not(has_line("a message"))));
}

TEST_F(Operator, AReportNamesItsMomentReachesOneWhoLeftAndHasARate) {
  config.takes_reports = true;
  config.chat_kept_days = 7;
  hub().operate().reconfigure(config);
  SimClient& reporter = start_a_match_of(2);
  SimClient& accused = world.clients[1];
  EXPECT_EQ(reporter.session().server()->chat_kept_days, 7);
  accused.session().say("goodbye");
  accused.session().request(Request::leave_room);
  world.run_for(1s);
  EXPECT_THAT(world.server.lines_heard, ElementsAre(Field(&SaidLine::text, "goodbye")));

  const auto refusal_of = [&](const PublicKey& key) {
    const ReportPlayer now = reporter.session().draft_report();
    reporter.session().report(
        {fingerprint_of(key), ReportCause::abuse, " rude ", now.match, now.tick});
    world.run_for(500ms);
    return reporter.session().take_refusal().value_or(Refusal{}).reason;
  };
  EXPECT_THAT(refusal_of(reporter.key()), HasSubstr("yourself"));
  EXPECT_THAT(refusal_of({{9}}), HasSubstr("not been in this room"));
  for (int sent = 0; sent < 3; ++sent) EXPECT_EQ(refusal_of(accused.key()), "");
  EXPECT_THAT(refusal_of(accused.key()), HasSubstr("wait a few minutes"));
  ASSERT_EQ(world.server.reports.size(), 3U);
  const PlayerReport& report = world.server.reports.front();
  EXPECT_EQ(report.accused.key, accused.key());
  EXPECT_EQ(report.comment, "rude");
  EXPECT_EQ(report.match, reporter.match()->header().id);
  EXPECT_GT(report.tick, Tick{120});
}

TEST_F(Operator, AStrikeIsToldToItsPlayerAloneAndAgainAtTheirNextVisit) {
  SimClient& cheat = start_a_match_of(2);
  const RunStruck strike{cheat.key(), {{1}}, "Overture", "a copy"};
  for (const std::size_t told : {1, 0}) {
    hub().operate().set_strikes({strike});
    world.run_for(1s);
    EXPECT_EQ(cheat.session().take_strikes().size(), told);
  }
  cheat.cut_stream();
  world.run_for(5s);
  EXPECT_THAT(cheat.session().take_strikes(), ElementsAre(strike));
  EXPECT_TRUE(world.clients[1].session().take_strikes().empty());
}

TEST_F(Operator, ABannedKeyIsPutOutOfItsMatchAndKeptOutUntilTheBanEnds) {
  SimClient& cheat = start_a_match_of(2);
  hub().operate().set_bans({{cheat.key(), "macros", now() + 3h}}, now());
  EXPECT_EQ(failure_of(world, cheat), "you are banned from this server for 3 hours: macros");
  expect_a_whole_match_for(world.clients[1]);
  EXPECT_EQ(world.first_match().referee->log().seat_of(cheat.key()), std::nullopt);

  hub().operate().set_bans({{cheat.key(), "", now() + 30s}}, now());
  cheat.start();
  EXPECT_EQ(failure_of(world, cheat), "you are banned from this server for 30 seconds");
  world.run_for(30s);
  cheat.start();
  EXPECT_EQ(failure_of(world, cheat), "nothing failed");
  EXPECT_EQ(hub().counters().refused(RefusalCause::banned), 2U);
}

TEST_F(Operator, ABannedRangeTakesTheAvatarOfOneWhoHasOnlyDatagramsLeft) {
  SimClient& inside = world.add({.join = join_with(kZen), .address = v4(2, 127)});
  SimClient& outside = world.add({.join = join_with(kZen), .address = v4(2, 128)});
  ASSERT_TRUE(world.run_to(Tick{60}));
  inside.cut_stream();
  world.run_for(200ms);
  hub().operate().set_bans({{AddressRange{v4(2, 0), 96 + 25}, "floods"}}, now());
  world.run_for(10ms);
  EXPECT_EQ(world.first_match().referee->log().seat_of(inside.key()), std::nullopt);
  EXPECT_EQ(failure_of(world, inside), "your address is banned from this server: floods");
  expect_a_whole_match_for(outside);
}

TEST_F(Operator, ANewAllowListAndPasswordWaitForTheRunningMatch) {
  SimClient& listed = start_a_match_of(2);
  SimClient& unlisted = world.clients[1];
  SimClient& idler = world.add({.join = std::nullopt});
  world.run_for(500ms);
  config.allowed_keys = {listed.key()};
  config.password = "new";
  hub().operate().reconfigure(config);
  EXPECT_THAT(failure_of(world, idler), HasSubstr("allow list; yours is " + idler.key().hex()));
  EXPECT_THAT(failure_of(world, world.add()), HasSubstr("allow list"));

  unlisted.cut_stream();
  expect_a_whole_match_for(listed);
  EXPECT_THAT(world.first_match().outcome->filled_ticks, ElementsAre(0, 0));
  EXPECT_THAT(failure_of(world, unlisted), HasSubstr("allow list"));
  EXPECT_TRUE(listed.session().is_connected());
}

TEST_F(Operator, DrainingFinishesMatchesLetsTheirPlayersResumeAndCanBeUndone) {
  SimClient& player = start_a_match_of(2);
  SimClient& browser = world.add({.join = std::nullopt});
  world.run_for(500ms);
  hub().operate().set_draining(true);
  EXPECT_THAT(failure_of(world, world.add()), HasSubstr("the server is closing"));
  browser.session().join({});
  EXPECT_THAT(next_refusal(world, browser), HasSubstr("the server is closing"));
  EXPECT_THAT(player.session().chat(), has_line("running matches finish"));
  player.cut_stream();
  expect_a_whole_match_for(player);

  world.run_for(90s);
  player.session().request(Request::start);
  world.clients[1].session().request(Request::start);
  EXPECT_THAT(next_refusal(world, world.clients[1]), HasSubstr("starts no new match"));
  EXPECT_EQ(world.server.matches().size(), 1U);
  hub().operate().set_draining(false);
  EXPECT_TRUE(world.run_until([&] { return world.server.matches().size() == 2; }, 5s));
}

TEST_F(Operator, AShutdownCannotBeUndone) {
  start_a_match_of(1);
  hub().operate().wind_down();
  hub().operate().set_draining(false);
  world.run_for(90s);
  EXPECT_EQ(world.server.matches().size(), 1U);
}

TEST_F(Operator, AnEditedLevelReachesARoomOnlyAfterItsMatch) {
  SimClient& player = start_a_match_of(2);
  const LoadedLevel edited = sweeping_level(3);
  config.levels = {offer_level("first", edited)};
  config.message_of_the_day = "new levels";
  config.max_connections = config.max_room_members = 1;
  hub().operate().reconfigure(config);
  world.run_for(1s);
  EXPECT_EQ(player.session().server()->message_of_the_day, "new levels");
  EXPECT_EQ(player.session().room()->level.id, world.first_match().plan.header.level);
  EXPECT_TRUE(player.session().is_host());

  SimClient& restarted = world.clients[1];
  restarted.levels() = LevelCache{};
  restarted.start();
  expect_a_whole_match_for(player);
  expect_in_step(restarted, world.first_match());
  ASSERT_TRUE(world.run_until([&] { return world.server.matches().size() == 2; }));
  EXPECT_EQ(world.server.matches().back().plan.header.level, edited.id);
}

TEST_F(Operator, ARoomWhoseLevelIsWithdrawnTakesAnotherAndNobodyStaysReady) {
  SimClient& player = world.add_party(2, kOnlooker);
  player.session().request(Request::ready);
  ASSERT_TRUE(world.run_until([&] { return player.session().self()->ready; }));
  hub().operate().reconfigure({.levels = {offer_level("other", sweeping_level(1))}});
  world.run_for(1s);
  EXPECT_EQ(player.session().room()->level.name, "other");
  EXPECT_FALSE(player.session().self()->ready);
}

TEST_F(Operator, SaysToEveryoneOrToOneRoom) {
  SimClient& here = world.add_party(2, kOnlooker);
  SimClient& nowhere = world.add({.join = std::nullopt});
  world.run_for(1s);
  EXPECT_EQ(*hub().operate().say("for the room", "main"), 2);
  world.run_for(1s);
  EXPECT_EQ(here.session().take_announcement(), "for the room");
  EXPECT_EQ(nowhere.session().take_announcement(), std::nullopt);
  EXPECT_EQ(*hub().operate().say("for\nall"), 3);
  world.run_for(1s);
  EXPECT_EQ(nowhere.session().take_announcement(), "for\uFFFDall");
  EXPECT_EQ(hub().operate().say("x", "none").error().message, "there is no room 'none'");
  EXPECT_THAT(hub().operate().say(std::string(401, 'x')).error().message,
              HasSubstr("the limit is 400"));
}

TEST_F(Operator, AKickTakesOnlyThePlayerWithThatKey) {
  const auto named = [&](const std::string& name) -> SimClient& {
    return world.add_party(1, {.client = {{.name = name}}, .readies = false});
  };
  SimClient& twin = named("Twin");
  SimClient& other_twin = named("Twin");
  hub().operate().kick(twin.key(), "spam", now());
  EXPECT_EQ(failure_of(world, twin), "the operator kicked you: spam");
  world.run_for(1s);
  EXPECT_EQ(other_twin.session().room()->members.size(), 1U);
}

TEST_F(Operator, SeesRoomsPlayersAndCounters) {
  SimClient& player = start_a_match_of(2);
  world.add({.join = std::nullopt, .address = v4(2, 9)});
  world.clients[1].crash();
  world.clients[1].set_down(true);
  world.run_for(2s);
  const HubSnapshot during = hub().operate().snapshot(now());
  ASSERT_EQ(during.rooms.size(), 1U);
  EXPECT_EQ(during.rooms[0].match, world.first_match().plan.header.id);
  EXPECT_EQ(during.rooms[0].match_age, now() - (world.first_match().start - 3s));
  ASSERT_EQ(during.players.size(), 3U);
  EXPECT_EQ(during.players[0].player.key, player.key());
  EXPECT_TRUE(during.players[0].playing && during.players[0].room == "main");
  EXPECT_TRUE(during.players[2].room.empty() && during.players[2].address == v4(2, 9));
  EXPECT_NEAR(in_seconds(during.players[2].connected_for), 2, 0.1);

  player.options.readies = false;
  world.run_for(20s);
  const HubSnapshot after = hub().operate().snapshot(now());
  EXPECT_FALSE(after.players.at(1).connected);
  EXPECT_EQ(after.counters.matches_ended, 1U);
  EXPECT_GT(after.counters.filled_ticks, 100U);
  EXPECT_EQ(after.counters.filled_ticks, world.first_match().outcome->filled_ticks[1]);
}

TEST(MatchLimit, EndsACoopMatchThatRewindsForEverWithAValidReplay) {
  Level deadly{.length = frames(300)};
  deadly.objects = {{.start = frames(100), .duration = frames(1), .collider = CatalogueShape{}}};
  HubConfig config = config_with(*adopt_level(deadly));
  config.max_match_length = 20s;
  SimWorld world{config};
  SimClient& player =
      world.add_party(2, {.join = join_with({Mode::coop, 1}), .style = BotStyle::idle});
  ASSERT_TRUE(world.play_out(30s));
  const MatchResult& result = world.first_match().outcome->result;
  EXPECT_NEAR(result.ticks.index, 21 * 60, 3);
  EXPECT_GT(result.standings[0].hits, 2);
  expect_all_in_step(world);
  EXPECT_THAT(
      player.session().chat(),
      ElementsAre(Field(&ChatLine::text, "The match reached this server's limit of 20 seconds")));
}

TEST(MatchLimit, IsAnnouncedAtTheStartOfALevelThatItWillCut) {
  HubConfig config = config_with(sweeping_level(10));
  config.max_match_length = 4s;
  SimWorld world{config};
  SimClient& player = world.add_party(1, kZenPlayer);
  ASSERT_TRUE(world.run_to(Tick{1}));
  EXPECT_THAT(player.session().chat(), has_line("ends a match after 4 seconds"));
}

TEST(StandingRoom, IsListedWhenEmptyRotatesItsLevelsAndHasNoHost) {
  HubConfig config = with_a_rotation();
  config.max_rooms = 1;
  SimWorld world{config};
  SimClient& visitor = world.add({.join = JoinRoom{.room = "own"}, .readies = false});
  world.run_for(5min);
  visitor.session().request(Request::list_rooms);
  world.run_for(1s);
  EXPECT_THAT(visitor.session().room_list()->rooms,
              ElementsAre(Field(&RoomSummary::name, "own"), Field(&RoomSummary::standing, true)));

  SimClient& player = world.add_party(1, {.join = join_with({Mode::coop}), .readies = false});
  EXPECT_FALSE(player.session().is_host());
  player.session().configure({});
  EXPECT_THAT(next_refusal(world, player), HasSubstr("have no host"));
  player.options.readies = true;
  ASSERT_TRUE(world.run_until([&] { return world.server.matches().size() == 3; }));
  std::vector<std::string> played;
  for (const SimMatch& match : world.server.matches()) {
    played.push_back(match.plan.level->summary.name);
    EXPECT_EQ(match.plan.header.options.lives, 0);
  }
  EXPECT_THAT(played, ElementsAre("second", "first", "second"));
}

TEST(StandingRoom, KeepsItsPlaceInTheRotationOverAReloadAndIsHandedOverWhenWithdrawn) {
  HubConfig config = with_a_rotation();
  SimWorld world{config};
  SimClient& player = world.add_party(1);
  ASSERT_TRUE(world.play_out());
  world.server.hub().operate().reconfigure(config);
  world.run_for(1s);
  EXPECT_EQ(player.session().room()->level.name, "first");

  config.standing_rooms.clear();
  world.server.hub().operate().reconfigure(config);
  world.run_for(1s);
  EXPECT_TRUE(player.session().is_host());
  player.session().request(Request::leave_room);
  world.run_for(1s);
  EXPECT_EQ(world.server.hub().rooms(), 0U);
}

TEST(StandingRoom, WithAMissingLevelIsReportedAndPlaysTheRest) {
  HubConfig config = with_a_rotation();
  config.standing_rooms[0].settings.playlist = {"broken", "second"};
  const std::string fault =
      "standing room 'main': the server has no level 'broken'; it has first, second";
  EXPECT_EQ(check_standing_rooms(config).error().message, fault);
  SimWorld world{config};
  EXPECT_THAT(world.server.notes(), Contains(fault));
  EXPECT_THAT(world.add_party(1, kOnlooker).session().room()->settings.playlist,
              ElementsAre("second"));

  config.standing_rooms = {{"a"}, {" a "}};
  EXPECT_THAT(check_standing_rooms(config).error().message, HasSubstr("two of that name"));
}

}  // namespace
}  // namespace tutti
