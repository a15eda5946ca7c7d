#include "tests/protocol/session/expectations.hpp"
#include "tests/support/netsim/punctuality.hpp"

namespace tutti {
namespace {

const Weather kBadWifi{.delay = 125ms, .jitter = 30ms, .loss = 0.05F, .duplication = 0.02F};

bool is_tunnelled(const SimClient& client) {
  return client.match()->channel().quality(client.own_time()).tunnelled;
}

TEST(BadNetwork, AQuarterSecondRoundTripWithJitterAndLossGoesUnnoticed) {
  SimWorld world{config_with(sweeping_level(120))};
  world.add_party(4, {.join = join_with(kZen), .weather = kBadWifi});
  const Punctuality punctuality{world, world.clients[0]};
  ASSERT_TRUE(world.play_out());
  expect_all_in_step(world);
  for (const SimClient& client : world.clients) expect_undisturbed(client);
  EXPECT_GE(punctuality.share_on_time(), 0.99);
  EXPECT_LE(punctuality.longest_lead(), kBadWifi.delay + 80ms);

  const LinkQuality quality =
      world.clients[0].match()->channel().quality(world.clients[0].own_time());
  EXPECT_NEAR(in_seconds(quality.round_trip), 0.25, 0.03);
}

TEST(BadNetwork, AQuarterOfAllDatagramsLostDropsNobodyAndTouchesNobodyElse) {
  SimWorld world{config_with(sweeping_level(60))};
  SimClient& unlucky = world.add_party(3, {.join = join_with(kZen), .weather = kBadWifi});
  unlucky.up.weather.loss = unlucky.down.weather.loss = 0.25F;
  ASSERT_TRUE(world.run_to(Tick{3000}));
  EXPECT_NEAR(unlucky.match()->channel().quality(unlucky.own_time()).loss, 0.3, 0.15);
  ASSERT_TRUE(world.play_out());
  expect_all_in_step(world);
  expect_undisturbed(world.clients[1]);
  expect_undisturbed(world.clients[2]);
  EXPECT_LT(world.first_match().outcome->filled_ticks[0], 10);
}

TEST(BadNetwork, ATwoSecondOutageIsFilledAndDropsNobody) {
  SimWorld world{config_with(sweeping_level(20))};
  SimClient& unlucky = world.add_party(3, {.join = join_with(kZen), .weather = kBadWifi});
  SimClient& other = world.clients[1];
  other.after_frame = [&] {
    ASSERT_TRUE(other.match() == nullptr || other.match()->predicted().avatars[0].connected);
  };
  ASSERT_TRUE(world.run_to(Tick{300}));
  unlucky.set_down(true);
  world.run_for(2s);
  unlucky.set_down(false);
  ASSERT_TRUE(world.play_out());

  expect_all_in_step(world);
  expect_undisturbed(other);
  EXPECT_NEAR(world.first_match().outcome->filled_ticks[0], 105, 10);
  EXPECT_GT(unlucky.match()->corrections(), 0);
  EXPECT_EQ(unlucky.session().server()->you, PeerId{1});
  EXPECT_FALSE(is_tunnelled(unlucky));
}

TEST(BadNetwork, AnOutageLongerThanEveryTimeoutIsSurvivedToo) {
  SimWorld world{config_with(sweeping_level(70))};
  SimClient& unlucky = world.add_party(2, {.join = join_with(kZen), .weather = kBadWifi});
  ASSERT_TRUE(world.run_to(Tick{300}));
  unlucky.set_down(true);
  world.run_for(45s);
  unlucky.set_down(false);
  ASSERT_TRUE(world.play_out());
  expect_all_in_step(world);
  expect_undisturbed(world.clients[1]);
  EXPECT_NEAR(world.first_match().outcome->filled_ticks[0], 46 * 60, 90);
}

TEST(BadNetwork, WithUdpBlockedFromTheStartTheMatchGoesThroughTls) {
  SimWorld world{config_with(sweeping_level(10))};
  SimClient& blocked = world.add_party(
      1,
      {.join = join_with(kZen), .weather = {.delay = 60ms, .blocks_udp = true}, .readies = false});
  world.add_party(1);
  blocked.options.readies = true;
  ASSERT_TRUE(world.play_out());
  EXPECT_TRUE(is_tunnelled(blocked));
  EXPECT_FALSE(is_tunnelled(world.clients[1]));
  expect_all_in_step(world);
  expect_undisturbed(blocked);
}

TEST(BadNetwork, WhenUdpDiesEitherWayTheTunnelTakesOverAndGivesWayAgain) {
  for (const auto& [up, down] : {std::pair{true, true}, {true, false}, {false, true}}) {
    SimWorld world{config_with(sweeping_level(20))};
    SimClient& player = world.add_party(2, {.join = join_with(kZen), .weather = {.delay = 15ms}});
    ASSERT_TRUE(world.run_to(Tick{120}));
    player.up.weather.blocks_udp = up;
    player.down.weather.blocks_udp = down;
    world.run_for(8s);
    EXPECT_TRUE(is_tunnelled(player));
    player.set_weather({.delay = 15ms});
    world.run_for(1s);
    EXPECT_FALSE(is_tunnelled(player));
    ASSERT_TRUE(world.play_out());
    expect_all_in_step(world);
    expect_undisturbed(player);
  }
}

TEST(BadNetwork, AFullRoomPlaysWhereLargeDatagramsVanish) {
  for (const std::size_t cap : {1200, 900}) {
    SimWorld world{config_with(sweeping_level(3)), {.max_packet_bytes = cap - 24}};
    world.add_party(192,
                    {.join = join_with(kZen), .weather = {.delay = 40ms, .max_datagram = cap}});
    for (SimClient& client : world.clients) {
      client.session().set_input_source([&](const Match&, Timeline&, Slot) {
        return Input::pointing({world.random.between(-1, 1), world.random.between(-1, 1)});
      });
    }
    ASSERT_TRUE(world.play_out());
    expect_all_in_step(world);
    for (const SimClient& client : world.clients) {
      expect_undisturbed(client);
      EXPECT_THAT(client.down.traffic.largest_datagram,
                  testing::AllOf(testing::Gt(cap - 8), testing::Le(cap)));
      EXPECT_FALSE(is_tunnelled(client));
    }
  }
}

TEST(Clock, FollowsAWorseRouteBySlewingAndNeverJumps) {
  SimWorld world{config_with(sweeping_level(60))};
  SimClient& player = world.add_party(1, {.join = join_with(kZen)});
  ASSERT_TRUE(world.run_to(Tick{1}));
  player.after_frame = [&, before = std::optional<Duration>{}]() mutable {
    if (player.has_finished()) return;
    const Duration time = player.match()->match_time().value();
    ASSERT_NEAR(in_seconds(time - before.value_or(time - player.options.frame)) * 60, 1.035,
                0.0651);
    before = time;
  };
  const auto lead = [&] {
    return in_seconds(*player.match()->match_time() -
                      (world.clock.now() - world.first_match().start));
  };
  world.run_for(10s);
  EXPECT_NEAR(lead(), 0.052, 0.015);
  player.set_weather({.delay = 200ms});
  world.run_for(10s);
  EXPECT_NEAR(lead(), 0.242, 0.015);
  player.set_weather({});
  world.run_for(20s);
  EXPECT_NEAR(lead(), 0.052, 0.015);
  ASSERT_TRUE(world.play_out());
  expect_undisturbed(player);
}

// Each client's clock also starts days away from the server's, and none of them is a wall clock.
TEST(Clock, HoldsForTwoHoursWithClocks200PartsInAMillionApart) {
  Level empty{.length = frames(2 * 3600 * 60)};
  SimWorld world{config_with(*adopt_level(std::move(empty)))};
  SimClient& slow =
      world.add_party(1, {.weather = {.delay = 30ms}, .readies = false, .clock_drift = -200e-6});
  const SimClient& fast = world.add_party(1, {.weather = {.delay = 30ms}, .clock_drift = 200e-6});
  slow.options.readies = true;
  const Punctuality punctuality{world, slow};
  ASSERT_TRUE(world.play_out(3h));
  expect_all_in_step(world);
  expect_undisturbed(slow);
  expect_undisturbed(fast);
  EXPECT_EQ(punctuality.share_on_time(), 1);
}

TEST(Clock, AStalledFrameLosesNoInputWithinTheGraceAndRecoversBeyondIt) {
  SimWorld world{config_with(sweeping_level(20))};
  SimClient& player = world.add_party(2, {.join = join_with(kZen)});
  ASSERT_TRUE(world.run_to(Tick{100}));
  player.stall(200ms);
  world.run_for(2s);
  expect_undisturbed(player);
  player.stall(1s);
  ASSERT_TRUE(world.play_out());
  EXPECT_NEAR(world.first_match().outcome->filled_ticks[0], 60, 3);
  expect_all_in_step(world);
  expect_undisturbed(world.clients[1]);
}

TEST(BadNetwork, RescuesAreNeverMispredicted) {
  SimWorld world{config_with(sweeping_level(90))};
  for (const Simulation simulation : {Simulation::for_drawing, Simulation::for_a_bot}) {
    for (const BotStyle style : {BotStyle::wander, BotStyle::dodge}) {
      world.add({.client = {.simulation = simulation},
                 .join = join_with({Mode::rescue, 1}),
                 .weather = kBadWifi,
                 .style = style,
                 .readies = false});
    }
  }
  world.run_for(5s);
  std::set<std::pair<std::size_t, int>> rescues;  // Each by its slot and its number of hits.
  world.clients[0].after_frame = [&] {
    if (world.clients[0].match() == nullptr) return;
    const std::vector<Avatar>& avatars = world.clients[0].match()->confirmed().match().avatars;
    for (std::size_t slot = 0; slot < avatars.size(); ++slot) {
      if (avatars[slot].rescuing > 0) rescues.emplace(slot, avatars[slot].hits);
    }
  };
  for (SimClient& client : world.clients) client.options.readies = true;
  ASSERT_TRUE(world.play_out());
  expect_all_in_step(world);
  EXPECT_GE(rescues.size(), 10U);
  for (const SimClient& client : world.clients) expect_undisturbed(client);
}

}  // namespace
}  // namespace tutti
