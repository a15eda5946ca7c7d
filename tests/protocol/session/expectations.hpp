#pragma once

#include <gmock/gmock.h>

#include "protocol/session/lobby/door.hpp"
#include "protocol/session/lobby/room.hpp"
#include "tests/support/netsim/sim_world.hpp"

namespace tutti {

using namespace std::chrono_literals;
using testing::HasSubstr;

inline const MatchOptions kZen{.lives = 0};

// The client reached the server's last tick and hash, having checked every hash on the way.
inline void expect_in_step(const SimClient& client, const SimMatch& match) {
  ASSERT_TRUE(match.outcome);
  ASSERT_NE(client.match(), nullptr);
  const MatchResult& result = match.outcome->result;
  EXPECT_EQ(client.match()->confirmed().match().tick, result.ticks);
  EXPECT_EQ(client.match()->confirmed().match().state_hash, result.final_hash);
  EXPECT_EQ(client.match()->hashes_checked(), (result.ticks.index + 59) / 60);
  EXPECT_EQ(client.match()->desyncs(), 0);
}

inline void expect_all_in_step(const SimWorld& world) {
  for (const SimClient& client : world.clients) {
    if (client.is_running()) expect_in_step(client, world.server.matches().back());
  }
  EXPECT_EQ(world.verify(world.server.matches().back()).verdict, Verdict::witnessed);
}

// Nothing of the network showed: every input counted, and every prediction was right.
inline void expect_undisturbed(const SimClient& client) {
  const LiveMatch& match = *client.match();
  EXPECT_EQ(match.corrections(), 0);
  EXPECT_EQ(match.confirmed().filled_ticks()[match.slot().value().index], 0);
}

inline std::string next_refusal(SimWorld& world, SimClient& client) {
  std::optional<Refusal> refusal;
  const auto has_come = [&] { return refusal || (refusal = client.session().take_refusal()); };
  return world.run_until(has_come, 5s) ? refusal->reason : "nothing was refused";
}

inline std::string failure_of(SimWorld& world, SimClient& client) {
  const bool has_failed =
      world.run_until([&] { return client.session().failure().has_value(); }, 5s);
  return has_failed ? client.session().failure()->message : "nothing failed";
}

}  // namespace tutti
