#include "tests/protocol/session/expectations.hpp"

namespace tutti {
namespace {

// Three players: near, far on a lossy route, and one without UDP.
class ServerStall : public testing::Test {
 protected:
  ServerStall() {
    const SimClientOptions player{.join = join_with(kZen), .readies = false};
    for (const Weather& weather :
         {Weather{}, Weather{.delay = 125ms, .jitter = 20ms, .loss = 0.02F},
          Weather{.delay = 40ms, .blocks_udp = true}}) {
      SimClientOptions options = player;
      options.weather = weather;
      world.add_party(1, options);
    }
    for (SimClient& client : world.clients) client.options.readies = true;
  }

  void expect_nobody_charged() {
    ASSERT_TRUE(world.play_out());
    EXPECT_EQ(world.first_match().outcome->result.ticks, Tick{1200});
    expect_all_in_step(world);
    for (const SimClient& client : world.clients) expect_undisturbed(client);
  }

  SimWorld world{config_with(sweeping_level(20))};
};

class ServerStallOf : public ServerStall, public testing::WithParamInterface<int> {};

TEST_P(ServerStallOf, CostsNoInputAndNoCorrection) {
  ASSERT_TRUE(world.run_to(Tick{200}));
  world.server.stall(GetParam() * 1ms);
  expect_nobody_charged();
}

TEST_P(ServerStallOf, InTheCountdownCostsNothingEither) {
  ASSERT_TRUE(world.run_until([&] { return !world.server.matches().empty(); }));
  world.server.stall(GetParam() * 1ms);
  world.run_for(GetParam() * 1ms + 2s);
  world.server.stall(GetParam() * 1ms);
  expect_nobody_charged();
}

INSTANTIATE_TEST_SUITE_P(Milliseconds, ServerStallOf,
                         testing::Values(150, 400, 2000, 5000, 12'000, 20'000, 33'000, 40'000,
                                         50'000));

TEST_F(ServerStall, OneAfterAnotherCostsNothing) {
  ASSERT_TRUE(world.run_to(Tick{200}));
  for (int stall = 0; stall < 5; ++stall) {
    world.server.stall(3s);
    world.run_for(3s + 50ms);
  }
  expect_nobody_charged();
}

TEST_F(ServerStall, APlayerNeverSeesTheMatchSkipOrGoBack) {
  ASSERT_TRUE(world.run_to(Tick{200}));
  SimClient& player = world.clients[1];
  int longest_step = 0;
  int shortest_step = 0;
  player.after_frame = [&, before = player.match()->predicted().tick]() mutable {
    const Tick shown = player.match()->predicted().tick;
    const int step = (shown - std::exchange(before, shown)).value;
    longest_step = std::max(longest_step, step);
    shortest_step = std::min(shortest_step, step);
  };
  world.server.stall(9s);
  world.run_for(8s);
  EXPECT_TRUE(player.match()->channel().is_clock_held());
  expect_nobody_charged();
  EXPECT_EQ(shortest_step, 0);
  EXPECT_LE(longest_step, 8);
}

TEST_F(ServerStall, APlayerWhoIsReallyGoneIsFilledInWithoutHarmToTheRest) {
  ASSERT_TRUE(world.run_to(Tick{200}));
  world.server.stall(5s);
  world.clients[0].crash();
  ASSERT_TRUE(world.play_out());
  EXPECT_GT(world.first_match().outcome->filled_ticks[0], 900);
  expect_undisturbed(world.clients[1]);
  expect_undisturbed(world.clients[2]);
}

TEST_F(ServerStall, AMatchThatIsTooHeavyEndsWhereItStandsEvenWithEventsAhead) {
  ASSERT_TRUE(world.run_to(Tick{200}));
  world.clients[0].session().request(Request::leave_room);
  world.run_for(100ms);
  world.clients[0].crash();
  Referee& referee = *world.first_match().referee;
  const Tick stood_at = referee.log().playback().match().tick;
  referee.end_as_too_heavy();

  ASSERT_TRUE(world.play_out());
  EXPECT_EQ(world.first_match().outcome->result.ticks, stood_at + TickCount{1});
  expect_all_in_step(world);
  expect_undisturbed(world.clients[1]);
  EXPECT_THAT(world.clients[1].session().take_announcement().value(),
              HasSubstr("could not compute"));
}

TEST_F(ServerStall, ThatOutlastsThePlayersPatienceEndsTheMatchWhereItStood) {
  ASSERT_TRUE(world.run_to(Tick{200}));
  world.server.stall(2min);
  ASSERT_TRUE(world.run_until([&] { return world.first_match().outcome.has_value(); }));
  EXPECT_LT(world.first_match().outcome->result.ticks, Tick{210});
  EXPECT_THAT(world.first_match().outcome->filled_ticks, testing::Each(0));
  EXPECT_EQ(world.verify(world.first_match()).verdict, Verdict::witnessed);
}

}  // namespace
}  // namespace tutti
