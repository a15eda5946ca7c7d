#include "tests/protocol/session/expectations.hpp"

namespace tutti {
namespace {

const Weather kFarAway{.delay = 125ms, .jitter = 30ms, .loss = 0.05F};

const Avatar& avatar_in(const SimMatch& match, std::size_t slot) {
  return match.referee->log().playback().match().avatars.at(slot);
}

int filled_in(const SimMatch& match, std::size_t slot) {
  return match.outcome->filled_ticks.at(slot);
}

TEST(CatchingUp, ALatecomerToSurvivalWatchesAndChecksEveryHashFromTheStart) {
  SimWorld world{config_with(sweeping_level(40))};
  world.add_party(3, {.join = join_with(kZen)});
  ASSERT_TRUE(world.run_to(Tick{1800}));
  const SimClient& late = world.add({.weather = kFarAway});
  ASSERT_TRUE(world.play_out());
  EXPECT_FALSE(late.match()->slot());
  EXPECT_EQ(world.first_match().outcome->players.size(), 3U);
  expect_all_in_step(world);
  expect_undisturbed(world.clients[0]);
}

TEST(CatchingUp, ASpectatorSeesOnlyWhatReallyHappened) {
  SimWorld world{config_with(sweeping_level(20))};
  SimClient& watcher =
      world.add_party(1, {.client = {},
                          .join = JoinRoom{.spectate = true, .settings = {.options = kZen}},
                          .weather = kFarAway});
  world.add_party(2);
  int frames = 0;
  int guessed = 0;
  watcher.after_frame = [&] {
    const LiveMatch* match = watcher.match();
    if (match == nullptr || match->predicted().tick == Tick{}) return;
    ++frames;
    guessed += match->predicted().tick > match->confirmed().match().tick ? 1 : 0;
  };
  ASSERT_TRUE(world.play_out());
  EXPECT_EQ(world.first_match().outcome->players.size(), 2U);
  EXPECT_GT(frames, 1100);
  EXPECT_LT(guessed, frames / 100);
  expect_all_in_step(world);
}

TEST(CatchingUp, ALatecomerWhoDropsInEntersDownAndUnrankedAndIsRevived) {
  SimWorld world{config_with(sweeping_level(20))};
  world.add_party(2, {.join = join_with_drop_in(0)});
  ASSERT_TRUE(world.run_to(Tick{300}));
  const SimClient& late = world.add({.weather = kFarAway});
  ASSERT_TRUE(world.run_until(
      [&] { return world.first_match().referee->log().playback().match().avatars.size() == 3; }));
  EXPECT_EQ(avatar_in(world.first_match(), 2).status, AvatarStatus::down);

  ASSERT_TRUE(world.play_out());
  EXPECT_EQ(late.match()->slot(), Slot{2});
  EXPECT_EQ(avatar_in(world.first_match(), 2).status, AvatarStatus::alive);
  EXPECT_EQ(world.first_match().outcome->result.standings[2].rank, 0);
  expect_all_in_step(world);
  for (const SimClient& client : world.clients) expect_undisturbed(client);
}

TEST(CatchingUp, WipesAndRevivalsCostNoCorrectionAtARoundTripOfHalfASecond) {
  SimWorld world{config_with(sweeping_level(20)), {.overtime = 100s}};
  SimClient& first = world.add_party(
      3, {.join = join_with({Mode::coop, 1}), .weather = {.delay = 250ms, .jitter = 20ms}});
  int rewinds = 0;
  first.after_frame = [&, was_rewinding = false]() mutable {
    const bool is_rewinding = first.match() != nullptr && first.match()->predicted().is_rewinding();
    rewinds += is_rewinding && !was_rewinding ? 1 : 0;
    was_rewinding = is_rewinding;
  };
  ASSERT_TRUE(world.play_out());
  EXPECT_GT(rewinds, 0);
  expect_all_in_step(world);
  for (const SimClient& client : world.clients) expect_undisturbed(client);
}

TEST(CatchingUp, AWipeJustBeforeACheckpointIsNoCorrection) {
  Level level{.length = frames(300), .checkpoints = {{frames(60)}}};
  level.objects = {{.start = frames(59), .duration = frames(1), .collider = CatalogueShape{}}};
  SimWorld world{config_with(*adopt_level(level)), {.overtime = 2s}};
  world.add_party(
      2, {.join = join_with({Mode::coop, 1}), .weather = {.delay = 50ms}, .style = BotStyle::idle});
  ASSERT_TRUE(world.play_out());
  EXPECT_GT(avatar_in(world.first_match(), 0).hits, 0);
  for (const SimClient& client : world.clients) expect_undisturbed(client);
}

TEST(CatchingUp, LosingTheStreamAloneCostsNotOneInput) {
  SimWorld world{config_with(sweeping_level(10))};
  SimClient& player = world.add_party(2, {.join = join_with(kZen), .weather = {.delay = 150ms}});
  ASSERT_TRUE(world.run_to(Tick{100}));
  const ChannelId before = player.match()->channel().id();
  player.cut_stream();
  ASSERT_TRUE(world.play_out());
  EXPECT_NE(player.match()->channel().id(), before);
  expect_all_in_step(world);
  expect_undisturbed(player);
}

TEST(CatchingUp, ARestartedClientResumesItsAvatarInAFullRoomOnAFullServer) {
  HubConfig config = config_with(sweeping_level(40));
  config.max_connections = config.max_room_members = 2;
  for (const Duration away : {Duration{100ms}, Duration{20s}}) {
    SimWorld world{config};
    world.add_party(2, {.join = join_with(kZen)});
    SimClient& player = world.clients[1];
    ASSERT_TRUE(world.run_to(Tick{300}));
    player.crash();
    world.run_for(away);
    EXPECT_EQ(avatar_in(world.first_match(), 1).connected, away < Referee::kDisconnectAfter);
    SimClient& usurper = world.add();
    world.run_for(100ms);
    EXPECT_FALSE(usurper.session().room());
    usurper.crash();

    player.start();
    ASSERT_TRUE(world.play_out());
    EXPECT_EQ(player.match()->slot(), Slot{1});
    EXPECT_TRUE(avatar_in(world.first_match(), 1).connected);
    EXPECT_NEAR(filled_in(world.first_match(), 1), tick_at(away).index + 30, 30);
    expect_all_in_step(world);
    expect_undisturbed(world.clients[0]);
  }
}

TEST(CatchingUp, APlayerDropsAtEachTickOffsetAndAllHashesAgree) {
  const HubConfig config = config_with(sweeping_level(8));
  for (int offset = 0; offset < 62; ++offset) {
    SimWorld world{config};
    world.add_party(1, {.join = JoinRoom{.spectate = true, .settings = {.options = kZen}},
                        .weather = kFarAway});
    world.add_party(2, {.weather = kFarAway});
    ASSERT_TRUE(world.run_to(Tick{60 + offset}));
    world.clients[2].crash();
    ASSERT_TRUE(world.play_out()) << offset;
    EXPECT_FALSE(avatar_in(world.first_match(), 1).connected);
    expect_all_in_step(world);
  }
}

TEST(CatchingUp, AbsenceGivesNoProtection) {
  SimWorld world{config_with(sweeping_level(60))};
  SimClient& absent = world.add_party(2, {.join = join_with(kZen)});
  ASSERT_TRUE(world.run_to(Tick{1}));
  absent.crash();
  ASSERT_TRUE(world.run_until([&] { return !avatar_in(world.first_match(), 0).connected; }));
  const int hits_before = avatar_in(world.first_match(), 0).hits;
  ASSERT_TRUE(world.play_out());
  EXPECT_GT(avatar_in(world.first_match(), 0).hits, hits_before);
}

TEST(CatchingUp, SomeoneWhoIsCutOffAsTheMatchEndsStillGetsItsResult) {
  SimWorld world{config_with(sweeping_level(5))};
  SimClient& player = world.add_party(1, {.join = join_with(kZen)});
  ASSERT_TRUE(world.run_to(Tick{290}));
  player.cut_stream();
  ASSERT_TRUE(world.play_out());
  ASSERT_NE(player.match()->end(), nullptr);
  expect_all_in_step(world);
}

}  // namespace
}  // namespace tutti
