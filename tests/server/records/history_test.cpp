#include <gmock/gmock.h>

#include "server/records/boards/copy_search.hpp"
#include "server/records/database/database.hpp"
#include "server/records/moderation.hpp"
#include "tests/server/records/played_data.hpp"

// What keeps ranking and queries quick over a long history must change none of their answers.
namespace tutti {
namespace {

void expect_ranks_to_follow_the_page(PlayedData& data) {
  const Board board = must(list_boards(data.store())).at(0);
  const BoardPage page = must(board_page(data.store(), board.id, {.limit = 1000})).value();
  ASSERT_GT(page.runs.size(), 10U);
  for (const RunRecord& run : page.runs) {
    EXPECT_EQ(must(best_run(data.store(), board.id, run.player.key))->rank, run.rank);
  }
}

TEST(LongHistory, EachPlayersRankIsTheirPlaceOnThePageThroughAnyChange) {
  PlayedData data;
  Random random{1};
  std::vector<Played> played;
  for (int match = 1; match <= 30; ++match) {
    Plan plan{.parts = {}, .id = match * 30'000};
    for (int seat = 0; seat < 3; ++seat) {
      Part& part = plan.parts.emplace_back(
          Part{.who = static_cast<char>('A' + 8 * seat + random.whole(0, 7))});
      part.hits_wall = random.chance(0.3F);
      part.dashes = part.hits_wall ? 0 : random.whole(0, 2);
      part.leaves_at = seat == 1 ? 100 + 9 * random.whole(0, 20) : 0;
    }
    played.push_back(data.record(plan));
  }
  expect_ranks_to_follow_the_page(data);
  for (int match = 0; match < 30; match += 3)
    must(strike_run(data.store(), played[match].run(), moderator()));
  must(ban(data.store(), key_of('Q'), std::nullopt, moderator()));
  data.through_rebuilds([&] { expect_ranks_to_follow_the_page(data); });
}

// Puts so many other runs after those that are there, all worse and with nothing in common.
void bury_under(PlayedData& data, const Played& model, int runs) {
  Database& database = database_of(data.store());
  must(database.write([&]() -> Status {
    database.run(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
        "INSERT INTO runs (match_id, slot, board, level, player, name, bot, progress, hits, "
        "dashes, "
        "filled_ticks, place, fault, sort_key, input_signature, sketch) "
        "SELECT match_id, i, board, level, player, name, bot, progress, hits, dashes, "
        "filled_ticks, "
        "place, 1, x'ffff', input_signature, sketch FROM runs, n WHERE match_id = ?",
        runs, model.header.id);
    return Ok{};
  }));
}

TEST(LongHistory, ACopyOfAGoodRunIsCaughtLongAfterThatRun) {
  PlayedData data;
  const Played original = data.record_solo({.who = 'A', .fidget = 1});
  bury_under(data, data.record_solo({.who = 'B', .fidget = 2}), 2 * CopySearch::kComparedRuns);

  const std::vector<RunFlag> flags =
      data.run(data.record_solo({.who = 'C', .fidget = 1}).run()).flags;
  ASSERT_EQ(flags.size(), 1U);
  EXPECT_THAT(flags[0].detail, testing::HasSubstr(original.run().text()));
  EXPECT_TRUE(data.run(data.record_solo({.who = 'D', .fidget = 3}).run()).flags.empty());
}

TEST(LongHistory, APlayersOwnRunsDoNotCrowdOutTheRunThatTheyCopied) {
  PlayedData data;
  bury_under(data, data.record_solo({.who = 'C', .fidget = 1}), 2 * CopySearch::kMostSuspects);
  const Played other = data.record_solo({.who = 'A', .fidget = 1});

  const std::vector<RunFlag> flags =
      data.run(data.record_solo({.who = 'C', .fidget = 1}).run()).flags;
  ASSERT_EQ(flags.size(), 1U);
  EXPECT_THAT(flags[0].detail, testing::HasSubstr(other.run().text()));
}

TEST(LongHistory, ARebuildFlagsTheLaterOfTwoCopiesEvenIfItPlaysThemAtOnce) {
  PlayedData data;
  std::vector<RunId> copies;
  for (int pair = 1; pair <= 6; ++pair) {
    data.record_solo({.who = 'A', .fidget = pair});
    copies.push_back(data.record_solo({.who = 'B', .fidget = pair}).run());
  }
  data.through_rebuilds([&] {
    std::vector<RunId> flagged;
    for (const RunRecord& run : must(flagged_runs(data.store()))) flagged.push_back(run.id);
    EXPECT_EQ(flagged, copies);
  });
}

TEST(LongHistory, AMatchWhoseRankingIsStoppedIsRankedByTheNextScan) {
  PlayedData data;
  const Played played = data.save({});
  int ticks = 0;
  EXPECT_FALSE(must(ingest_replay(data.store(), played.file, Publish::no, [&] {
                 return ++ticks > 10;
               })).accepted());
  EXPECT_EQ(ticks, 11);
  EXPECT_EQ(must(catch_up(data.store())).recorded, 1);
}

}  // namespace
}  // namespace tutti
