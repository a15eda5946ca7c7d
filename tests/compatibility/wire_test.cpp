#include <gtest/gtest.h>

#include "shared/system/files.hpp"
#include "tests/compatibility/frozen.hpp"
#include "tests/support/netsim/exchange.hpp"

namespace tutti {
namespace {

Exchange frozen_exchange() { return decode_exchange(*read_file(Frozen{} / "exchange", 1 << 20)); }

TEST(Version1, ItsClientPlaysOnTodaysServer) {
  const auto world = play_to_server(frozen_exchange(), *load_level(Frozen{} / "levels/short.json"));
  const auto& chat = world->clients.front().session().chat();
  EXPECT_EQ(std::ranges::count(chat, "¡Hola!", &ChatLine::text), 1);

  ASSERT_EQ(world->server.matches().size(), 1U);
  const Verification played = world->verify(world->first_match());
  EXPECT_EQ(played.verdict, Verdict::witnessed);
  ASSERT_EQ(played.players.size(), 2U);
  EXPECT_EQ(played.players[1].name, "recorded");
  EXPECT_EQ(played.filled_ticks[1], 0);
}

TEST(Version1, TodaysClientFollowsItsServer) {
  LevelCache levels;
  ClientSession session{{}, levels};
  play_to_client(frozen_exchange(), session);
  ASSERT_FALSE(session.failure());
  const LiveMatch* match = session.match();
  ASSERT_NE(match, nullptr);
  EXPECT_NE(match->end(), nullptr);
  EXPECT_GE(match->hashes_checked(), 3);
  EXPECT_EQ(match->desyncs(), 0);
}

}  // namespace
}  // namespace tutti
