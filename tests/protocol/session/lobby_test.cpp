#include "shared/core/hash.hpp"
#include "tests/protocol/session/expectations.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::Field;

const SimClientOptions kIdler{.readies = false};

HubConfig two_levels() {
  HubConfig config = config_with(sweeping_level(2));
  config.levels.push_back(offer_level("second", sweeping_level(1)));
  return config;
}

// Its song is noise, which does not compress.
LoadedLevel level_with_song(std::size_t bytes) {
  Level level = *sweeping_level(1).level;
  Bytes song(bytes);
  Random random{5};
  for (std::uint8_t& byte : song) byte = static_cast<std::uint8_t>(random.bits());
  level.music = Music{"song.ogg"};
  level.media["song.ogg"] = sha256(song);
  return *adopt_level(std::move(level), {{"song.ogg", std::move(song)}});
}

SimClient& join_as(SimWorld& world, const JoinRoom& join) {
  return world.add({.join = join, .readies = false});
}

TEST(Lobby, RoomsAreListedWithTheirLevelSizeAndLock) {
  SimWorld world{two_levels()};
  world.add_party(2, {.join = JoinRoom{.room = "open"}, .readies = false});
  world.add_party(
      1,
      {.join = JoinRoom{.room = "locked", .password = "pw", .settings = {.options = {Mode::coop}}},
       .readies = false});
  SimClient& visitor = world.add({.join = std::nullopt});
  world.run_for(1s);
  visitor.session().request(Request::list_rooms);
  world.run_for(1s);

  EXPECT_THAT(visitor.session().room_list()->rooms,
              ElementsAre(RoomSummary{"open", "Sweeps", Mode::survival, 2, 300, false, false},
                          RoomSummary{"locked", "", Mode::coop, 1, 300, false, true}));
  EXPECT_THAT(
      visitor.session().server()->levels,
      ElementsAre(Field(&LevelSummary::name, "first"), Field(&LevelSummary::name, "second")));
}

TEST(Lobby, EachRefusedJoinSaysWhy) {
  HubConfig config = two_levels();
  config.max_rooms = 2;
  config.max_room_members = 2;
  SimWorld world{config};
  world.add_party(1, {.join = JoinRoom{.room = "locked", .password = "pw"}, .readies = false});
  const auto refusal = [&](const JoinRoom& join) {
    return next_refusal(world, join_as(world, join));
  };

  EXPECT_EQ(refusal({.room = "locked"}), "room 'locked' needs a password");
  EXPECT_EQ(refusal({.room = "locked", .password = "PW"}), "wrong password for room 'locked'");
  EXPECT_EQ(refusal({.room = "locked", .create = Create::always}),
            "there is a room 'locked' already");
  EXPECT_EQ(refusal({.room = "none", .create = Create::never}), "there is no room 'none'");
  EXPECT_EQ(refusal({.settings = {{"third"}}}),
            "the server has no level 'third'; it has first, second");
  world.add_party(2, kIdler);
  EXPECT_EQ(refusal({}), "room 'main' is full: it holds 2");
  EXPECT_EQ(refusal({.room = "another"}), "the server has its limit of 2 rooms");
  EXPECT_EQ(refusal({.room = "locked", .password = "pw"}), "nothing was refused");
}

TEST(Lobby, EachRefusedConnectionSaysWhy) {
  HubConfig config = two_levels();
  config.password = "sesame";
  config.max_connections = 1;
  SimWorld world{config};
  const auto failure = [&](const Hello& hello) {
    return failure_of(world, world.add({.client = {hello}, .readies = false}));
  };
  EXPECT_THAT(failure({.protocol_version = 1}), HasSubstr("update your game"));
  EXPECT_THAT(failure({.protocol_version = kProtocolVersion + 1}),
              HasSubstr("the server needs an update"));
  EXPECT_THAT(failure({.rules_version = kRulesVersion + 1}),
              HasSubstr("the server needs an update"));
  EXPECT_EQ(failure({}), "this server needs a password");
  EXPECT_EQ(failure({.password = "barley"}), "wrong server password");
  EXPECT_EQ(failure({.password = "sesame"}), "nothing failed");
  EXPECT_EQ(failure({.password = "sesame"}), "the server is full: it holds 1");
}

TEST(Lobby, OnlyTheHostSetsLevelModeLivesSpeedAndSeed) {
  SimWorld world{two_levels()};
  SimClient& host = world.add_party(2, kIdler);
  SimClient& guest = world.clients[1];
  const RoomSettings settings{{"second"}, {Mode::coop, 5, 200, Seed{9}}};
  guest.session().configure(settings);
  EXPECT_EQ(next_refusal(world, guest), "only the room's host can do that");

  guest.session().request(Request::ready);
  world.run_for(1s);
  ASSERT_TRUE(guest.session().self()->ready);
  host.session().configure(settings);
  world.run_for(1s);
  EXPECT_EQ(guest.session().room()->settings, settings);
  EXPECT_FALSE(guest.session().self()->ready);

  host.options.readies = guest.options.readies = true;
  ASSERT_TRUE(world.play_out());
  EXPECT_EQ(world.first_match().plan.header.options, settings.options);
  EXPECT_EQ(world.first_match().outcome->result.ticks, Tick{30});
}

TEST(Lobby, AHostWhoGoesIsReplacedAndABotYieldsToAPerson) {
  SimWorld world{two_levels()};
  SimClient& bot = world.add_party(1, {.client = {{.bot = true}}, .readies = false});
  EXPECT_TRUE(bot.session().is_host());
  SimClient& first = world.add_party(3, kIdler);
  world.run_for(1s);
  EXPECT_TRUE(first.session().is_host());

  first.session().request(Request::leave_room);
  world.run_for(1s);
  EXPECT_TRUE(world.clients[2].session().is_host());
  world.clients[2].crash();
  world.run_for(20s);
  EXPECT_TRUE(world.clients[3].session().is_host());
  world.run_for(Room::kPlaceKept);
  EXPECT_EQ(bot.session().room()->members.size(), 2U);
}

TEST(Lobby, AKickedPlayerIsToldAndStaysOut) {
  SimWorld world{two_levels()};
  SimClient& host = world.add_party(2, kIdler);
  SimClient& guest = world.clients[1];
  guest.session().kick(host.session().self()->id);
  EXPECT_EQ(next_refusal(world, guest), "only the room's host can kick");

  host.session().kick(guest.session().self()->id);
  EXPECT_EQ(next_refusal(world, guest), "the host kicked you from the room");
  EXPECT_FALSE(guest.session().room());
  guest.session().join({});
  EXPECT_EQ(next_refusal(world, guest), "you were kicked from room 'main'");
  EXPECT_EQ(host.session().chat().back().text, "player 2 was kicked");
}

TEST(Lobby, ChatReachesOnlyTheRoomStaysTextAndCanBeMuted) {
  SimWorld world{two_levels()};
  SimClient& speaker =
      world.add_party(1, {.client = {{.name = "שרה\n漢字\xff"}}, .readies = false});
  SimClient& listener = world.add_party(1, kIdler);
  SimClient& outsider = world.add_party(1, {.join = JoinRoom{.room = "other"}, .readies = false});
  speaker.session().say("hi 👩‍👩‍👧\r\nfake line");
  world.run_for(1s);
  const Fingerprint from = fingerprint_of(speaker.key());
  EXPECT_THAT(listener.session().chat(),
              ElementsAre(ChatLine{from, "שרה\uFFFD漢字\uFFFD",
                                   "hi 👩‍👩‍👧\uFFFD\uFFFDfake line"}));
  EXPECT_TRUE(outsider.session().chat().empty());
  EXPECT_THAT(world.server.notes(), testing::Each(testing::Not(HasSubstr("\n"))));

  listener.session().set_muted(from, true);
  for (int i = 0; i < 8; ++i) speaker.session().say("spam");
  EXPECT_THAT(next_refusal(world, speaker), HasSubstr("too fast"));
  EXPECT_EQ(speaker.session().chat().size(), 6U);
  EXPECT_TRUE(listener.session().chat().empty());
}

TEST(Lobby, ThePlaylistLoopsAndScoresAddUpOnOneConnection) {
  SimWorld world{two_levels()};
  SimClient& host = world.add_party(3, {.join = JoinRoom{.settings = {{"first", "second"}, kZen}}});
  ASSERT_TRUE(world.run_until([&] { return world.server.matches().size() == 3; }));
  world.run_for(1s);
  ASSERT_TRUE(world.play_out());
  world.run_for(1s);

  std::vector<std::string> played;
  std::vector<int> scores(3);
  for (const SimMatch& match : world.server.matches()) {
    played.push_back(match.plan.level->summary.name);
    const std::vector<Standing>& standings = match.outcome->result.standings;
    for (std::size_t slot = 0; slot < 3; ++slot) {
      for (const Standing& other : standings)
        scores[slot] += other.rank > standings[slot].rank ? 1 : 0;
    }
  }
  EXPECT_THAT(played, ElementsAre("first", "second", "first"));
  for (std::size_t slot = 0; slot < 3; ++slot)
    EXPECT_EQ(host.session().room()->members[slot].score, 3 + scores[slot]);
  EXPECT_EQ(host.session().server()->you, PeerId{1});
  expect_all_in_step(world);
}

TEST(Lobby, NobodyHoldsARoomHostageByNotReadyingOrNotLoading) {
  SimWorld world{two_levels()};
  SimClient& idle_host = world.add_party(1, kIdler);
  SimClient& never_loads = world.add({.join = std::nullopt, .readies = false});
  world.run_for(1s);
  never_loads.send_raw(encode_client_message(JoinRoom{}));
  never_loads.send_raw(encode_client_message(Request::ready));
  world.add_party(2);
  world.run_for(19s);
  EXPECT_TRUE(world.server.matches().empty());
  EXPECT_LT(idle_host.session().starts_in(idle_host.own_time()).value(), 2s);

  world.run_for(2s);
  ASSERT_EQ(world.server.matches().size(), 1U);
  EXPECT_THAT(
      world.first_match().plan.header.players,
      ElementsAre(Field(&PlayerInfo::name, "player 1"), Field(&PlayerInfo::name, "player 3"),
                  Field(&PlayerInfo::name, "player 4")));
}

TEST(Lobby, OneReadyPlayerAmongManyWaitsAMinuteUnlessTheHostStarts) {
  SimWorld world{two_levels()};
  SimClient& host = world.add_party(3, kIdler);
  world.clients[1].session().request(Request::ready);
  world.run_for(59s);
  EXPECT_TRUE(world.server.matches().empty());
  world.run_for(20s);
  EXPECT_EQ(world.server.matches().size(), 1U);

  host.session().request(Request::start);
  world.run_for(1s);
  EXPECT_EQ(world.server.matches().size(), 2U);
}

TEST(Lobby, ARoomAndItsMatchEndWhenEveryoneHasVanished) {
  SimWorld world{config_with(sweeping_level(600))};
  world.add_party(2, {.join = join_with(kZen)});
  ASSERT_TRUE(world.run_to(Tick{60}));
  for (SimClient& client : world.clients) client.crash();
  world.run_for(Referee::kAbandonAfter + 20s);
  EXPECT_EQ(world.server.hub().rooms(), 0U);
  EXPECT_EQ(world.server.hub().connections(), 0U);
  EXPECT_EQ(world.server.open_channels(), 0U);
  EXPECT_EQ(world.verify(world.first_match()).verdict, Verdict::witnessed);
}

TEST(Lobby, AVoteEndsCoopByMajorityAndSurvivalOnlyByAll) {
  for (const Mode mode : {Mode::coop, Mode::survival}) {
    SimWorld world{config_with(sweeping_level(60))};
    world.add_party(3, {.join = join_with({mode, 0})});
    ASSERT_TRUE(world.run_to(Tick{10}));
    for (SimClient& client : world.clients) client.options.readies = false;
    int votes = 0;
    while (!world.first_match().outcome) {
      world.clients.at(votes++).session().request(Request::vote_to_end);
      world.run_for(2s);
    }
    EXPECT_EQ(votes, mode == Mode::coop ? 2 : 3);
    expect_all_in_step(world);
  }
}

TEST(Lobby, ARivalsLostStreamDoesNotDecideAVote) {
  SimWorld world{config_with(sweeping_level(10))};
  SimClient& voter = world.add_party(2, {.join = join_with(kZen)});
  ASSERT_TRUE(world.run_to(Tick{10}));
  voter.session().request(Request::vote_to_end);
  world.clients[1].cut_stream();
  ASSERT_TRUE(world.play_out());
  EXPECT_EQ(world.first_match().outcome->result.ticks, Tick{600});
}

TEST(Lobby, OneAddressCannotHoldEveryRoomWithAbandonedMatches) {
  HubConfig config = config_with(sweeping_level(100));
  config.max_rooms_per_origin = 2;
  SimWorld world{config};
  const auto abandon = [&](const std::string& room, const Origin& origin) {
    SimClient& client = world.add(
        {.join = JoinRoom{.room = room, .settings = {.options = kZen}}, .origin = origin});
    std::string refusal = next_refusal(world, client);
    client.crash();
    return refusal;
  };
  EXPECT_EQ(abandon("a", "one"), "nothing was refused");
  EXPECT_EQ(abandon("b", "one"), "nothing was refused");
  EXPECT_EQ(abandon("c", "one"), "your address has its limit of 2 rooms");
  EXPECT_EQ(abandon("c", "another"), "nothing was refused");
}

TEST(Lobby, LatecomersWhoVanishFromCoopHoldNoPlace) {
  HubConfig config = config_with(sweeping_level(100));
  config.max_room_members = 2;
  SimWorld world{config};
  world.add_party(1, {.join = join_with_drop_in(0)});
  ASSERT_TRUE(world.run_to(Tick{10}));
  for (std::uint16_t slot = 1; slot <= 3; ++slot) {
    SimClient& late = world.add();
    ASSERT_EQ(next_refusal(world, late), "nothing was refused");
    EXPECT_EQ(late.match()->slot(), Slot{slot});
    late.cut_stream();
    late.crash();
  }
}

TEST(LevelTransfer, AsksAgainForChunksThatNeverCame) {
  LevelDownload download{{}, true, 1000};
  const Instant start{1h};
  EXPECT_EQ(download.next_request(start)->offset, 0U);
  EXPECT_FALSE(download.next_request(start + 9s));
  EXPECT_EQ(download.next_request(start + 11s).value().offset, 0U);
}

TEST(LevelTransfer, ShowsProgressSurvivesALostConnectionAndIsCachedById) {
  const LoadedLevel level = level_with_song(3'000'000);
  SimWorld world{config_with(level)};
  SimClient& client = world.add({.client = {}, .weather = {.delay = 100ms}, .readies = false});
  ASSERT_TRUE(world.run_until([&] { return client.session().download_progress() > 0.4F; }));
  EXPECT_LT(client.session().download_progress(), 0.7F);
  client.cut_stream();
  ASSERT_TRUE(world.run_until([&] { return client.session().level().has_value(); }, 10s));
  EXPECT_TRUE(*client.session().level()->loaded.media == *level.media);
  EXPECT_LT(client.down.traffic.bytes, 4'000'000U);

  client.down.traffic = {};
  client.start();
  ASSERT_TRUE(world.run_until([&] { return client.session().level().has_value(); }));
  EXPECT_LT(client.down.traffic.bytes, 10'000U);
}

TEST(LevelTransfer, AHostsUploadIsCheckedAndThenPlayedByAll) {
  HubConfig config = two_levels();
  config.uploads = {.max_bytes = 500'000, .max_objects = 20};
  SimWorld world{config};
  SimClient& host = world.add_party(2, kIdler);
  const auto refusal = [&](SimClient& client, const LoadedLevel& level) {
    world.run_for(10s);
    client.session().upload(level);
    return next_refusal(world, client);
  };
  EXPECT_EQ(refusal(world.clients[1], sweeping_level(3)), "only the room's host can do that");
  EXPECT_THAT(refusal(host, level_with_song(600'000)), HasSubstr("the limit is 488.3 KiB"));
  EXPECT_THAT(refusal(host, sweeping_level(30)),
              HasSubstr("it has 31 objects; this server's limit is 20"));
  LoadedLevel broken = sweeping_level(3);
  auto misnamed = std::make_shared<Level>(*broken.level);
  misnamed->name = "\xff";
  broken.level = misnamed;
  EXPECT_THAT(refusal(host, broken), HasSubstr("not valid UTF-8"));

  const LoadedLevel own = level_with_song(300'000);
  EXPECT_EQ(refusal(host, own), "nothing was refused");
  for (SimClient& client : world.clients) client.options.readies = true;
  ASSERT_TRUE(world.play_out());
  EXPECT_EQ(world.first_match().plan.header.level, own.id);
  expect_all_in_step(world);
}

TEST(LevelTransfer, AServerTakesNoUploadUnlessToldTo) {
  SimWorld world{two_levels()};
  SimClient& host = world.add_party(1, kIdler);
  host.session().upload(sweeping_level(3));
  EXPECT_EQ(next_refusal(world, host), "this server takes no uploads");
  EXPECT_FALSE(host.session().upload_progress());
}

}  // namespace
}  // namespace tutti
