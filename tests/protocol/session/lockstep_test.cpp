#include "shared/replay/log_to_replay.hpp"
#include "tests/protocol/session/expectations.hpp"

namespace tutti {
namespace {

TEST(Lockstep, EveryClientAndTheVerifierReachTheServersHash) {
  SimWorld world{config_with(sweeping_level(10))};
  world.add_party(4, {.join = join_with(kZen)});
  ASSERT_TRUE(world.play_out());

  const MatchResult& result = world.first_match().outcome->result;
  EXPECT_EQ(result.ticks, Tick{600});
  EXPECT_TRUE(
      std::ranges::any_of(result.standings, [](const Standing& own) { return own.hits > 0; }));
  expect_all_in_step(world);
  for (const SimClient& client : world.clients) {
    expect_undisturbed(client);
    EXPECT_EQ(client.match()->end()->result, result);
  }
}

TEST(Lockstep, ALevelThatDiffersInOneHarmlessColourIsCaughtByTheSceneHash) {
  const LoadedLevel level = sweeping_level(5);
  SimWorld world{config_with(level)};
  SimClient& altered = world.add({.join = join_with(kZen), .readies = false});
  LoadedLevel recoloured = sweeping_level(5, Color{1, 1, 0.996F, 1});
  recoloured.id = level.id;
  altered.levels().add(make_ready(recoloured));
  SimClient& honest = world.add_party(1);
  altered.options.readies = true;
  ASSERT_TRUE(world.play_out());

  const Desync desync = altered.match()->desync().value();
  EXPECT_EQ(desync.mismatch.tick, Tick{59});
  EXPECT_TRUE(desync.mismatch.scene_differs());
  EXPECT_TRUE(desync.persistent);
  EXPECT_EQ(altered.match()->desyncs(), 5);
  EXPECT_EQ(altered.match()->confirmed().match().avatars,
            honest.match()->confirmed().match().avatars);

  // The match stands for everyone else.
  expect_in_step(honest, world.first_match());
  expect_undisturbed(honest);
  EXPECT_EQ(world.verify(world.first_match()).verdict, Verdict::witnessed);
  EXPECT_THAT(world.server.notes(), testing::Contains(HasSubstr("the scene differs at tick 59")));
}

TEST(Lockstep, TheServerDrawsAFreshSeedUnlessTheHostChoseOne) {
  SimWorld world{config_with(sweeping_level(1))};
  SimClient& host = world.add();
  ASSERT_TRUE(world.run_until([&] { return world.server.matches().size() == 2; }));
  host.options.readies = false;
  ASSERT_TRUE(world.run_until([&] { return world.server.hub().running_matches() == 0; }));
  host.session().configure({.options = {.seed = Seed{42}}});
  world.run_for(100ms);
  host.options.readies = true;
  ASSERT_TRUE(world.run_until([&] { return world.server.matches().size() == 3; }));

  const auto header = [&](int index) { return world.server.matches()[index].plan.header; };
  EXPECT_NE(header(0).options.seed, header(1).options.seed);
  EXPECT_NE(header(0).id, header(1).id);
  EXPECT_EQ(header(1).seed_source, SeedSource::drawn);
  EXPECT_EQ(header(2).options.seed, Seed{42});
  EXPECT_EQ(header(2).seed_source, SeedSource::chosen);
}

TEST(Lockstep, NoTickIsSealedBeforeItsTime) {
  SimWorld world{config_with(sweeping_level(3))};
  SimClient& player = world.add({.join = join_with(kZen)});
  int frames_checked = 0;
  player.after_frame = [&] {
    if (world.server.matches().empty()) return;
    const Tick sealed = world.first_match().referee->log().playback().match().tick;
    if (sealed == Tick{}) return;
    EXPECT_LE(world.first_match().start + time_of(sealed - TickCount{1}), world.clock.now());
    ++frames_checked;
  };
  ASSERT_TRUE(world.play_out());
  EXPECT_GT(frames_checked, 170);
}

TEST(Lockstep, OwnInputShowsOnTheNextFrameHoweverFarTheServerIs) {
  SimWorld world{config_with(sweeping_level(1))};
  SimClient& player =
      world.add({.client = {.simulation = Simulation::for_drawing}, .weather = {.delay = 125ms}});
  bool is_pressed = false;
  player.session().set_input_source(
      [&](const Match&, Timeline&, Slot) { return is_pressed ? Input::moving({1, 0}) : Input{}; });
  ASSERT_TRUE(world.run_until(
      [&] { return player.match() != nullptr && player.match()->predicted().tick > Tick{20}; }));
  ASSERT_EQ(player.match()->frame().positions[0].x, 0);

  is_pressed = true;
  world.run_for(player.options.frame);

  EXPECT_GT(player.match()->frame().positions[0].x, 0);
  EXPECT_EQ(player.match()->confirmed().match().avatars[0].position.x, 0);
}

TEST(Lockstep, TheDrawnPlayheadAdvancesEvenlyAtAnyFrameRate) {
  for (const int rate : {30, 60, 75, 144, 240}) {
    SimWorld world{config_with(sweeping_level(3))};
    SimClient& player = world.add({.client = {.simulation = Simulation::for_drawing},
                                   .join = join_with(kZen),
                                   .weather = {.delay = 40ms, .jitter = 10ms},
                                   .frame = Duration{1s} / rate});
    std::vector<double> shown;
    player.after_frame = [&] {
      if (player.match() != nullptr)
        shown.push_back(to_seconds(player.match()->frame().playhead, 60));
    };
    ASSERT_TRUE(world.play_out());
    std::erase_if(shown, [](double seconds) { return seconds < 0.1 || seconds > 2.9; });
    ASSERT_GT(shown.size(), 2.7 * rate);
    for (std::size_t i = 1; i < shown.size(); ++i) {
      ASSERT_NEAR((shown[i] - shown[i - 1]) * rate, 1, 0.03)
          << rate << " frames a second, at " << shown[i];
    }
    expect_undisturbed(player);
  }
}

TEST(Lockstep, AClientsOwnReplayIsConsistentButNotWitnessed) {
  SimWorld world{config_with(sweeping_level(7))};
  const SimClient& player = world.add_party(2, {.join = join_with(kZen)});
  ASSERT_TRUE(world.play_out());
  const Verification checked =
      world.verify({.plan = world.first_match().plan,
                    .replay = replay_of_log(player.match()->header(), player.match()->log(),
                                            player.match()->result())});
  EXPECT_EQ(checked.verdict, Verdict::consistent) << checked.reason;
  EXPECT_EQ(checked.result, world.first_match().outcome->result);
}

TEST(Lockstep, GarbageInOneRoomIsCountedAndDisturbsNobody) {
  SimWorld world{config_with(sweeping_level(6))};
  SimClient& noisy = world.add({.join = JoinRoom{.room = "noisy", .settings = {.options = kZen}}});
  world.run_for(1s);
  SimClient& quiet = world.add_party(2, {.join = join_with(kZen)});
  noisy.after_frame = [&] {
    Bytes garbage(world.random.whole(0, 200));
    for (std::uint8_t& byte : garbage) byte = static_cast<std::uint8_t>(world.random.bits());
    noisy.send_raw_datagram(garbage);
  };
  ASSERT_TRUE(world.play_out());

  EXPECT_GT(world.first_match().referee->counters().malformed_packets, 360U);
  expect_in_step(noisy, world.first_match());
  expect_in_step(quiet, world.server.matches()[1]);
  expect_undisturbed(quiet);
}

TEST(Lockstep, AMalformedMessageIsAnsweredWithItsCause) {
  SimWorld world{config_with(sweeping_level(1))};
  SimClient& client = world.add_party(1, {.readies = false});
  client.send_raw({1, 2, 3});
  EXPECT_THAT(failure_of(world, client), HasSubstr("not a valid FlatBuffer"));
  EXPECT_EQ(world.server.hub().counters().malformed_messages, 1U);
  EXPECT_EQ(world.server.hub().connections(), 0U);
}

}  // namespace
}  // namespace tutti
