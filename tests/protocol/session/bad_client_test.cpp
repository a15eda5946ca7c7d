#include "shared/replay/desync_report.hpp"
#include "tests/protocol/session/expectations.hpp"

namespace tutti {
namespace {

// An honest player, and one whose packets the test writes.
class BadClient : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(world.run_to(Tick{60})); }

  void TearDown() override {
    bad.crash();
    ASSERT_TRUE(world.play_out());
    expect_all_in_step(world);
    expect_undisturbed(honest);
  }

  void send(InputPacket packet) {
    packet.stamp = stamp += WireTime{1};
    const ByteView bytes = codec.encode(packet);
    bad.send_raw_datagram({bytes.begin(), bytes.end()});
  }

  [[nodiscard]] const Referee& referee() const { return *world.first_match().referee; }

  SimWorld world{config_with(sweeping_level(10))};
  SimClient& honest = world.add_party(2, {.join = join_with(kZen), .style = BotStyle::idle});
  SimClient& bad = world.clients[1];
  PacketCodec codec;
  WireTime stamp{1'000'000};
};

TEST_F(BadClient, InputsForTheFarFutureAreDroppedAndCounted) {
  send({.first_tick = Tick{500}, .inputs = std::vector(10, Input::moving({1, 0}))});
  send({.first_tick = kMaxMatchTicks, .inputs = std::vector(90, Input::moving({1, 0}))});
  world.run_for(100ms);
  EXPECT_EQ(referee().counters().inputs_too_early, 2U);
  EXPECT_LT(referee().log().next_input(Slot{1}), Tick{80});
}

TEST_F(BadClient, ThePastCannotBeRewritten) {
  const std::size_t before = referee().log().bytes().size();
  send({.first_tick = Tick{0}, .inputs = std::vector(60, Input::moving({1, 0}, true))});
  world.run_for(1s);
  EXPECT_EQ(referee().log().playback().match().avatars[1].dashes, 0);
  EXPECT_LT(referee().log().bytes().size() - before, 60U);  // Seals and one pair of hashes.
}

TEST_F(BadClient, AnotherPlayersChannelAndASpectatorsInputsMoveNobody) {
  const InputPacket packet{
      .stamp = stamp, .first_tick = Tick{70}, .inputs = std::vector(60, Input::moving({1, 0}))};
  const ByteView encoded = codec.encode(packet);
  const Bytes bytes{encoded.begin(), encoded.end()};
  bad.send_raw(encode_client_message(Tunnelled{honest.match()->channel().id(), bytes}));
  SimClient& watcher = world.add();
  world.run_for(500ms);
  watcher.send_raw_datagram(bytes);
  world.run_for(500ms);
  EXPECT_EQ(referee().counters().inputs_without_seat, 1U);
  for (const Input input : referee().log().playback().inputs()) EXPECT_EQ(input, Input{});
}

TEST_F(BadClient, AFloodOfPacketsIsDroppedAndCounted) {
  for (int i = 0; i < 5000; ++i) send({});
  world.run_for(100ms);
  EXPECT_GT(referee().counters().packets_over_rate, 4700U);
}

TEST_F(BadClient, AFloodOfRequestsEndsTheConnection) {
  for (int i = 0; i < 100; ++i) bad.session().request(Request::ping);
  EXPECT_EQ(failure_of(world, bad), "too many requests");
  EXPECT_EQ(world.server.hub().counters().floods, 1U);
}

TEST_F(BadClient, ClaimingForEverToMissTheLogGetsItOnlyOnce) {
  bad.crash();
  bad.start();
  ASSERT_TRUE(world.run_until([&] { return bad.match() != nullptr; }));
  bad.stall(1h);
  bad.down.traffic = {};
  for (int i = 0; i < 300; ++i) {
    send({.log_has_gap = true});
    world.run_for(time_of(Tick{1}));
  }
  EXPECT_LE(bad.down.traffic.datagrams, 5 * (30 + 10) + 2U);
  EXPECT_LT(bad.down.traffic.bytes, 80'000U);
}

TEST_F(BadClient, ReportingWrongHashesLeavesTheResultStanding) {
  bad.send_raw(encode_client_message(DesyncNotice{Tick{59}}));
  world.run_for(1s);
  EXPECT_EQ(world.server.hub().counters().desyncs_reported, 1U);
}

TEST_F(BadClient, AConnectionThatNeverSaysHelloIsClosed) {
  bool hung_up = false;
  world.server.accept({}, {[](const Bytes&) {}, {}, [&] { hung_up = true; }});
  honest.options.readies = bad.options.readies = false;
  world.run_for(16s);
  EXPECT_TRUE(hung_up);
  EXPECT_EQ(world.server.hub().counters().timeouts, 1U);
}

// Plays `level` with a client whose copy of it `alter` has changed, and diagnoses its report.
std::pair<Mismatch, Diagnosis> diagnosis_after(const std::function<void(Level&)>& alter) {
  const LoadedLevel level = sweeping_level(20);
  Level altered = *level.level;
  alter(altered);
  LoadedLevel copy = *adopt_level(std::move(altered));
  copy.id = level.id;
  SimWorld world{config_with(level)};
  SimClient& client = world.add({.join = join_with(kZen)});
  client.levels().add(make_ready(copy));
  EXPECT_TRUE(world.play_out());
  const DesyncReport report = *read_desync_report(client.match()->desync().value().report);
  return {report.mismatch, *diagnose(report, world.first_match().plan.level->baked)};
}

TEST(DesyncReport, NamesTheFirstObjectAndTrackThatDiffer) {
  const auto [mismatch, diagnosis] =
      diagnosis_after([](Level& level) { level.objects[4].size[0].value = Vec2{0.6F, 4.001F}; });
  EXPECT_EQ(mismatch.tick, Tick{179});
  EXPECT_TRUE(mismatch.scene_differs());
  EXPECT_EQ(diagnosis.here, mismatch.stored);
  EXPECT_EQ(diagnosis.difference->subject, "object '#4'");
  EXPECT_EQ(diagnosis.difference->track, "size");
  EXPECT_THAT(diagnosis.difference->theirs, testing::ElementsAre(0.6F, 4.001F));
  EXPECT_THAT(diagnosis.difference->ours, testing::ElementsAre(0.6F, 4));
}

TEST(DesyncReport, NamesAnObjectThatIsMissing) {
  const Diagnosis diagnosis =
      diagnosis_after([](Level& level) { level.objects[0].duration = frames(100); }).second;
  EXPECT_EQ(diagnosis.difference->subject, "object 'harmless'");
  EXPECT_EQ(diagnosis.difference->track, "span");
  EXPECT_TRUE(diagnosis.difference->theirs.empty());
}

TEST(DesyncReport, TellsAnAvatarFromTheScene) {
  // Slower only between two scene hashes.
  const auto [mismatch, diagnosis] = diagnosis_after([](Level& level) {
    level.player.speed = {{frames(0), 1.0F}, {frames(30), 0.5F}, {frames(60), 1.0F}};
  });
  EXPECT_EQ(mismatch.tick, Tick{59});
  EXPECT_FALSE(mismatch.scene_differs());
  EXPECT_EQ(diagnosis.difference->subject, "avatar 0");
  EXPECT_EQ(diagnosis.difference->track, "position");
}

TEST(DesyncReport, APassingFaultIsMendedByRunningTheLogAgain) {
  SimWorld world{config_with(sweeping_level(5))};
  SimClient& client = world.add({.join = join_with(kZen)});
  ASSERT_TRUE(world.run_to(Tick{100}));
  // As a flipped bit in memory would.
  const_cast<Match&>(client.match()->confirmed().match()).avatars[0].hits ^= 4;
  ASSERT_TRUE(world.play_out());
  EXPECT_FALSE(client.match()->desync()->persistent);
  EXPECT_EQ(client.match()->desyncs(), 1);
  EXPECT_EQ(client.match()->confirmed().match().state_hash,
            world.first_match().outcome->result.final_hash);
}

TEST(DesyncReport, AnotherFileIsRefused) {
  EXPECT_THAT(read_desync_report(bytes_of("{}")).error().message, HasSubstr("not a desync report"));
}

}  // namespace
}  // namespace tutti
