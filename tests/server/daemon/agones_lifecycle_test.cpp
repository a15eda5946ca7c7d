#include "server/daemon/supervisors/agones_lifecycle.hpp"

#include <gtest/gtest.h>

namespace tutti {
namespace {

class AgonesDecisions : public testing::Test {
 protected:
  // Decides at that second, and lets the sidecar take the count.
  AgonesOrders at(int second) {
    AgonesOrders orders = lifecycle.decide(load, record, Instant{std::chrono::seconds{second}});
    if (orders.rooms) lifecycle.rooms_were_set(record.rooms->count = *orders.rooms);
    return orders;
  }

  AgonesLifecycle lifecycle{std::chrono::seconds{60}};
  AgonesLoad load;
  AgonesRecord record{
      .state = AgonesState::allocated, .rooms = {{.capacity = 4}}, .players = {{.capacity = 2}}};
};

TEST_F(AgonesDecisions, ReadyWaitsForHealthAndIsRepeatedOnlyIfItSeemsLost) {
  record.state = AgonesState::starting;
  load.is_healthy = false;
  EXPECT_FALSE(at(0).request);
  load.is_healthy = true;
  EXPECT_EQ(at(1).request, AgonesRequest::ready);
  EXPECT_FALSE(at(5).request);
  EXPECT_EQ(at(6).request, AgonesRequest::ready);
  record.state = AgonesState::waiting;
  EXPECT_FALSE(at(100).request);
}

TEST_F(AgonesDecisions, AReadyServerWaitsForeverAndAllocatesItselfForAPlayer) {
  record.state = AgonesState::ready;
  EXPECT_FALSE(at(0).request);
  EXPECT_FALSE(at(10'000).request);
  load.players = {"a"};
  EXPECT_EQ(at(10'001).request, AgonesRequest::allocate);
}

TEST_F(AgonesDecisions, TheGraceStartsAgainAfterAPlayerAMatchOrAnotherAllocation) {
  at(0);
  load.players = {"a"};
  EXPECT_FALSE(at(70).request);
  load = {.running_matches = 1};
  at(71);
  EXPECT_FALSE(at(140).request);
  load = {};
  at(141);
  record.last_allocated = "again";
  EXPECT_FALSE(at(201).request);
  EXPECT_FALSE(at(260).request);
  EXPECT_EQ(at(261).request, AgonesRequest::shutdown);
}

TEST_F(AgonesDecisions, UnpublishedResultsHoldTheShutdownForAsLongAsItTakes) {
  load.has_unpublished = true;
  at(0);
  EXPECT_FALSE(at(100'000).request);
  load.has_unpublished = false;
  EXPECT_EQ(at(100'001).request, AgonesRequest::shutdown);
}

TEST_F(AgonesDecisions, ADrainingServerLooksFullAndMakesWayOnceEmpty) {
  record.state = AgonesState::ready;
  load.is_draining = true;
  EXPECT_EQ(at(0).rooms, 4);
  EXPECT_EQ(at(60).request, AgonesRequest::shutdown);
  load.is_draining = false;
  EXPECT_EQ(at(61).rooms, 0);
}

TEST_F(AgonesDecisions, RoomsThatAnAllocatorCountedStayCountedUntilTheyOpenOrTheGraceEnds) {
  load.rooms = 1;
  EXPECT_EQ(at(0).rooms, 1);
  record.rooms->count += 2;
  EXPECT_FALSE(at(10).rooms);
  load.rooms = 2;
  EXPECT_FALSE(at(20).rooms);
  load.rooms = 1;
  EXPECT_EQ(at(69).rooms, 2);
  EXPECT_EQ(at(70).rooms, 1);
}

TEST_F(AgonesDecisions, AWriteThatFailedIsMadeAgainAndIsNotTakenForAnAllocation) {
  load.rooms = 3;
  at(0);
  load.rooms = 1;
  EXPECT_EQ(lifecycle.decide(load, record, Instant{}).rooms, 1);
  EXPECT_EQ(at(1).rooms, 1);
}

TEST_F(AgonesDecisions, AServerThatIsFullOfPlayersHasNoRoomToSpare) {
  load = {.rooms = 1, .max_players = 32};
  const auto count_with = [&](std::size_t players) {
    while (load.players.size() < players) load.players.insert(std::to_string(load.players.size()));
    at(0);
    return record.rooms->count;
  };
  EXPECT_EQ(count_with(8), 1);
  EXPECT_EQ(count_with(9), 2);
  EXPECT_EQ(count_with(24), 3);
  EXPECT_EQ(count_with(25), 4);
}

TEST_F(AgonesDecisions, ThoseWhoLeftMakeWayOnTheListAndManyChangesComeInTurns) {
  record.players->values = {"gone", "stays"};
  load.players = {"stays", "x", "y"};
  const AgonesOrders orders = at(0);
  EXPECT_EQ(orders.gone_players, std::vector<std::string>{"gone"});
  EXPECT_EQ(orders.new_players, std::vector<std::string>{"x"});

  record.players = {.capacity = 256};
  for (int i = 0; i < 100; ++i) load.players.insert(std::to_string(i));
  EXPECT_EQ(at(1).new_players.size(), AgonesLifecycle::kMaxListChanges);
}

TEST_F(AgonesDecisions, NothingOverflowsAndNothingUnchangedOrUndeclaredIsWritten) {
  load.rooms = 9;
  load.players = {"a", "b", "c"};
  const AgonesOrders first = at(0);
  EXPECT_EQ(first.rooms, 4);
  ASSERT_EQ(first.new_players, (std::vector<std::string>{"a", "b"}));

  record.players->values = {"a", "b"};
  const AgonesOrders unchanged = at(1);
  EXPECT_FALSE(unchanged.rooms || !unchanged.new_players.empty() ||
               !unchanged.gone_players.empty());

  record = {.state = AgonesState::allocated};
  const AgonesOrders undeclared = at(2);
  EXPECT_FALSE(undeclared.rooms || !undeclared.new_players.empty());
}

}  // namespace
}  // namespace tutti
