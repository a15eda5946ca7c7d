#include "protocol/link/stream/stream_limits.hpp"
#include "protocol/session/room_updates.hpp"
#include "shared/packed/packed.hpp"
#include "tests/protocol/session/expectations.hpp"
#include "tests/support/workloads.hpp"

namespace tutti {
namespace {

// Gives how many bytes it took.
std::size_t follow_update(const RoomState& room, std::optional<RoomState>& seen) {
  RoomUpdateReader reader;
  std::size_t bytes = 0;
  const std::vector<MemberState> known = seen ? seen->members : std::vector<MemberState>{};
  for (const Bytes& part :
       encode_room_update(room, seen ? std::optional{std::span{known}} : std::nullopt)) {
    EXPECT_LE(part.size(), StreamLimits{}.max_message_bytes / 2);
    bytes += part.size();
    std::optional<RoomUpdate> update =
        *reader.add(std::get<RoomUpdate>(*decode_server_message(part)));
    if (!update) continue;
    if (!seen) seen.emplace();
    EXPECT_TRUE(apply_room_update(*std::move(update), *seen));
  }
  return bytes;
}

TEST(RoomUpdates, LeadThroughAnyChangesToTheServersStateAndCostLittleForFew) {
  Random random{1};
  RoomState room{.name = "main"};
  std::uint32_t joined = 0;
  std::optional<RoomState> seen;
  for (int round = 0; round < 20; ++round) {
    const float share = round % 2 == 0 ? 0.6F : 0.01F;
    std::erase_if(room.members, [&](const MemberState&) { return random.chance(share); });
    for (MemberState& member : room.members) {
      if (random.chance(share)) member.score = round;
      if (random.chance(share / 4))
        member = {.id = {random.bits()}, .name = "back", .number = member.number};
    }
    while (room.members.size() < kMaxRoomMembers) {
      room.members.push_back({{random.bits()}, std::string(kMaxNameBytes, 'x'), {{7}}});
      room.members.back().number = ++joined;
    }
    follow_update(room, seen);
    ASSERT_TRUE(seen == room) << round;
  }
  room.members[500].ready = true;
  EXPECT_LT(follow_update(room, seen), 300U);
  EXPECT_TRUE(seen == room);
}

TEST(RoomUpdates, ThatWouldOverfillARoomAreRefused) {
  RoomState room;
  RoomUpdateReader reader;
  Status applied = Ok{};
  bool is_gathered = true;
  for (std::uint32_t number = 1; number <= kMaxRoomMembers + 1; ++number) {
    const RoomUpdate part{.state = {.members = {{.id = {number}, .number = number}}},
                          .is_last_part = false};
    ASSERT_TRUE(applied && is_gathered);
    applied = apply_room_update(part, room);
    is_gathered = bool{reader.add(part)};
  }
  EXPECT_THAT(applied.error().message, HasSubstr("1024"));
  EXPECT_FALSE(is_gathered);
}

TEST(LargeRoom, AThousandPlayToTheEndOnABadNetworkAndTheReplayVerifies) {
  HubConfig config = config_with(sweeping_level(2));
  config.max_room_members = kMaxRoomMembers;
  SimWorld world{config, {.countdown = 500ms}};
  world.add_throng(kMaxPlayers, 2,
                   {.join = join_with(kZen), .weather = {.delay = 125ms, .loss = 0.05F}});
  EXPECT_THAT(next_refusal(world, world.add({.readies = false})), HasSubstr("it holds 1024"));
  world.clients.back().crash();
  ASSERT_TRUE(world.play_out());

  const SimMatch& match = world.first_match();
  EXPECT_EQ(world.verify(match).verdict, Verdict::witnessed);
  EXPECT_EQ(match.outcome->filled_ticks, std::vector(kMaxPlayers, 0));
  expect_in_step(world.clients[0], match);
  expect_undisturbed(world.clients[0]);
  EXPECT_EQ(world.clients[0].session().room()->members.size(), kMaxRoomMembers);
  EXPECT_LE(world.server.largest_message(), StreamLimits{}.max_message_bytes);
}

TEST(LargeRoom, ItsMembersShareALimitOnChat) {
  SimWorld world{config_with(sweeping_level(2))};
  world.add_throng(100, 0, {.readies = false});
  for (SimClient& client : world.clients) client.session().say("hello");
  world.run_for(1s);

  EXPECT_EQ(world.clients[0].session().chat().size(), 60U);
  EXPECT_EQ(std::ranges::count_if(
                world.clients,
                [](SimClient& client) {
                  return client.session().take_refusal().value_or(Refusal{}).reason.starts_with(
                      "the room's chat is too busy");
                }),
            40);
}

Traffic ten_seconds_of(SimWorld& world, SimRoute& route) {
  route.traffic = {};
  world.run_for(10s);
  return route.traffic;
}

TEST(Datagrams, APlayerSendsThirtyASecondWhateverTheirFrameRate) {
  for (const int frames_a_second : {60, 75, 144}) {
    SimWorld world{config_with(sweeping_level(15))};
    SimClient& player =
        world.add_party(1, {.join = join_with(kZen), .frame = Duration{1s} / frames_a_second});
    ASSERT_TRUE(world.run_to(Tick{60}));
    const Traffic sent = ten_seconds_of(world, player.up);

    EXPECT_NEAR(static_cast<double>(sent.datagrams), 300, 3);
    EXPECT_LT(sent.bytes, 35'000U);
  }
}

TEST(Datagrams, ALargeRoomsLogIsRepeatedOnlyToThoseWhoLoseSome) {
  SimWorld world{config_with(sweeping_level(25))};
  world.add_throng(64, 1, {.join = join_with(kZen), .style = BotStyle::cursor});
  SimClient& player = world.clients[0];
  ASSERT_TRUE(world.run_to(Tick{60}));
  player.set_weather({.delay = 60ms});
  const Traffic once = ten_seconds_of(world, player.down);
  player.down.weather.loss = 0.05F;
  const Traffic twice = ten_seconds_of(world, player.down);

  EXPECT_LT(once.bytes, 64 * 1600U);
  EXPECT_GT(twice.bytes, once.bytes * 3 / 2);
  ASSERT_TRUE(world.play_out());
  expect_in_step(player, world.first_match());
  expect_undisturbed(player);
}

TEST(TickBudget, RefusesACostlyUploadByItsFiguresAndTakesOneThatIsOnlyDeep) {
  const auto checked = [](const Level& level) {
    return check_upload(pack_level(level, {}), {.max_bytes = 1 << 20},
                        [](const LoadedLevel&) -> Status { return Ok{}; });
  };
  EXPECT_TRUE(checked(deep_level(10'000, 40, 10)));
  EXPECT_THAT(checked(costly_level(5, 10)).error().message,
              testing::MatchesRegex("it costs .... µs a tick for each player; .* is 1000 µs"));
}

}  // namespace
}  // namespace tutti
