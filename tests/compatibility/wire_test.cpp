#include <gmock/gmock.h>

#include "shared/system/files.hpp"
#include "tests/compatibility/frozen.hpp"
#include "tests/support/netsim/exchange.hpp"

namespace tutti {
namespace {

Exchange frozen_exchange(int version = 1) {
  return decode_exchange(*read_file(Frozen{version} / "exchange", 1 << 20));
}

TEST(Version1, ItsClientIsRefusedInWords) {
  const auto world = play_to_server(frozen_exchange(), *load_level(Frozen{} / "levels/short.json"));

  EXPECT_TRUE(world->server.matches().empty());
  EXPECT_THAT(world->server.notes(),
              testing::Contains(testing::ContainsRegex("refused: .*protocol.* 1")));
}

// Its desync reports hold the log as it came from the server, in no order of ticks.
TEST(Version1, TheLogThatItsServerSentStillPlays) {
  std::optional<Playback> playback;
  LogAssembler log;
  PacketCodec codec;
  for (const Passage& passage : frozen_exchange()) {
    if (passage.way == Passage::Way::datagram_down) {
      const LogPacket packet = codec.decode_log_packet(passage.bytes).value();
      log.add(packet.log_offset, packet.log);
    } else if (passage.way == Passage::Way::message_down) {
      const ServerMessage message = *decode_server_message(passage.bytes);
      if (const auto* start = std::get_if<MatchStart>(&message)) {
        playback.emplace(start->header,
                         make_ready(*load_level(Frozen{} / "levels/short.json")).baked);
      }
    }
  }
  ASSERT_TRUE(playback);
  LogDecoder decoder;
  for (ByteView rest = log.log(); *decoder.feed(rest, *playback);) playback->step();

  EXPECT_TRUE(playback->match().finished);
  EXPECT_GE(playback->hashes_checked(), 3);
  EXPECT_EQ(playback->hashes_failed(), 0);
}

TEST(Version2, ItsClientPlaysOnTodaysServer) {
  const auto world =
      play_to_server(frozen_exchange(2), *load_level(Frozen{2} / "levels/short.json"));
  const auto& chat = world->clients.front().session().chat();
  EXPECT_EQ(std::ranges::count(chat, "¡Hola!", &ChatLine::text), 1);

  ASSERT_EQ(world->server.matches().size(), 1U);
  const Verification played = world->verify(world->first_match());
  EXPECT_EQ(played.verdict, Verdict::witnessed);
  ASSERT_EQ(played.players.size(), 2U);
  EXPECT_EQ(played.filled_ticks[1], 0);
}

TEST(Version2, TodaysClientFollowsItsServer) {
  LevelCache levels;
  ClientSession session{{}, levels};
  play_to_client(frozen_exchange(2), session);
  const LiveMatch* match = session.match();
  ASSERT_NE(match, nullptr);
  EXPECT_NE(match->end(), nullptr);
  EXPECT_GE(match->hashes_checked(), 3);
  EXPECT_EQ(match->desyncs(), 0);
}

}  // namespace
}  // namespace tutti
