#include <thread>

#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

TEST(Boards, RankByProgressThenHitsThenDashesThenWhoWasFirst) {
  PlayedData data;
  data.record({{{'A', 0, false, 0, 0, 400}, {.who = 'B', .hits_wall = true}, {'C', 3}, {'D', 1}}});
  data.record_solo({'E', 1});
  EXPECT_EQ(data.board(), "D1 E1 C3 B0 A0");
}

TEST(Boards, HoldEachPlayersBestAndTellEachRunItsPlace) {
  PlayedData data;
  const Played first = data.record({{{'A', 2}, {'B', 3}}});
  const Ingested second = must(ingest_replay(data.store(), data.save({{{'A', 4}, {'B', 1}}}).file));
  EXPECT_EQ(data.board(), "B1 A2");

  ASSERT_EQ(second.placings.size(), 2U);
  EXPECT_EQ(second.placings[0].status, RunStatus::not_best);
  EXPECT_EQ(second.placings[0].rank, 2);
  EXPECT_EQ(second.placings[1].status, RunStatus::ranked);
  EXPECT_EQ(second.placings[1].rank, 1);
  EXPECT_EQ(second.placings[1].board.size, 2);
  const RunRecord best =
      must(best_run(data.store(), second.placings[0].board.id, key_of('A'))).value();
  EXPECT_EQ(best.id, first.run(0));
  EXPECT_EQ(best.rank, 2);
  EXPECT_FALSE(must(best_run(data.store(), best.board, key_of('C'))));
  EXPECT_EQ(data.run(first.run(1)).status, RunStatus::not_best);
}

TEST(Boards, AreApartForOtherOptionsChosenSeedsTeamsAndBots) {
  PlayedData data;
  data.record({{{'A'}, {.who = 'R', .bot = true}}});
  data.record({{{'B'}}, {.seed = {9}}});
  data.record({{{'C'}}, {.seed = {9}}, SeedSource::chosen});
  data.record({{{'D'}}, {.lives = 0, .speed = 150, .seed = {1}}});
  data.record({{{'E'}}, {.mode = Mode::coop, .seed = {1}}});
  data.record({{{'E'}, {'F'}}, {.mode = Mode::coop, .seed = {1}}});
  EXPECT_THAT(data.boards(),
              UnorderedElementsAre("survival, 3 lives: A0 B0", "survival, 3 lives, bots: R0",
                                   "survival, 3 lives, seed 9: C0", "survival, zen, 1.5x: D0",
                                   "coop of 1, 3 lives: E0", "coop of 2, 3 lives: E0 F0"));
  EXPECT_EQ(must(list_boards(data.store(), {.bots = true})).size(), 1U);
  EXPECT_EQ(must(list_boards(data.store(), {.level = wall_level().id})).size(), 6U);
  EXPECT_THAT(must(list_boards(data.store(), {.level = LevelId{}})), IsEmpty());
}

TEST(Boards, IdsDependOnTheLevelAndTheRules) {
  EXPECT_NE(BoardTerms{}.id(), BoardTerms{.rules_version = kRulesVersion + 1}.id());
  EXPECT_NE(BoardTerms{}.id(), BoardTerms{.level = wall_level().id}.id());
  EXPECT_EQ(BoardTerms{}.id(), BoardTerms{.rules_version = 1}.id());
}

TEST(Boards, ALateJoinerIsUnrankedButCountsInTheTeam) {
  PlayedData data;
  const Played played =
      data.record({{{'A'}, {.who = 'B', .joins_late = true}}, {.mode = Mode::coop, .seed = {1}}});
  EXPECT_THAT(data.boards(), ElementsAre("coop of 2, 3 lives: A0"));
  EXPECT_EQ(data.run(played.run(1)).status, RunStatus::joined_late);
}

TEST(Boards, ATeamIsCountedInKeysIfItsReplaySaysSo) {
  PlayedData data;
  Plan rejoined{{{.who = 'A', .leaves_at = 400},
                 {.who = 'A', .joins_late = true},
                 {.who = 'A', .joins_late = true}},
                {.mode = Mode::coop, .seed = {1}}};
  data.record(rejoined);
  rejoined.ranking.team_counts_keys = true;
  data.record(rejoined);
  data.through_rebuilds([&] {
    EXPECT_THAT(data.boards(),
                UnorderedElementsAre("coop of 3, 3 lives: A0", "coop of 1, 3 lives: A0"));
  });
}

TEST(Boards, FilledTicksUnrankADeclaredBotWithoutFlaggingIt) {
  PlayedData data;
  const RunRecord run = data.run(data.record_solo({.filled_ticks = 200, .bot = true}).run());
  EXPECT_EQ(run.status, RunStatus::too_many_filled_ticks);
  EXPECT_THAT(run.flags, IsEmpty());
}

TEST(Boards, BotsCannotCarryAPersonOntoACoopBoard) {
  PlayedData data;
  const Played played =
      data.record({{{'A'}, {.who = 'R', .bot = true}}, {.mode = Mode::coop, .seed = {1}}});
  EXPECT_THAT(data.boards(), ElementsAre("coop of 2, 3 lives, bots: R0"));
  EXPECT_EQ(data.run(played.run(0)).status, RunStatus::bot_teammates);
}

TEST(Boards, AMatchThatIsEndedEarlyCountsAsFarAsItGot) {
  PlayedData data;
  const Played cut = data.record({.parts = {{'A'}}, .ends_at = 299});
  data.record_solo({'B', 5});
  EXPECT_EQ(data.board(), "B5 A0");
  EXPECT_FLOAT_EQ(data.run(cut.run()).progress, 0.5F);
}

TEST(Boards, ManyFilledTicksUnrankThatRunAlone) {
  PlayedData data;
  const Played played =
      data.record({{{.who = 'A', .filled_ticks = 200}, {.who = 'B', .filled_ticks = 20}}});
  EXPECT_EQ(data.board(), "B0");
  EXPECT_EQ(data.run(played.run()).status, RunStatus::too_many_filled_ticks);
  EXPECT_EQ(data.run(played.run()).filled_ticks, 200);
  data.record_solo({'A', 1});
  EXPECT_EQ(data.board(), "B0 A1");
}

TEST(Boards, ACopyOfAnotherPlayersRunIsFlaggedButStaysRanked) {
  PlayedData data;
  const Played original = data.record_solo({.who = 'A', .fidget = 7});
  data.record_solo({.who = 'A', .fidget = 7});
  data.record_solo({.who = 'B', .fidget = 8});
  const Played copy = data.record_solo({.who = 'C', .fidget = 7});
  data.record_solo({.who = 'R', .fidget = 7, .bot = true});

  for (const bool is_rebuilt : {false, true}) {
    if (is_rebuilt) must(rebuild(data.store()));
    const std::vector<RunRecord> flagged = must(flagged_runs(data.store()));
    ASSERT_EQ(flagged.size(), 1U);
    EXPECT_EQ(flagged[0].id, copy.run());
    EXPECT_EQ(flagged[0].status, RunStatus::ranked);
    ASSERT_EQ(flagged[0].flags.size(), 1U);
    EXPECT_EQ(flagged[0].flags[0].kind, "near-copy");
    EXPECT_THAT(flagged[0].flags[0].detail, HasSubstr(original.run().text()));
  }
}

TEST(Boards, PagesCarryTheirRanksAndWildRangesAreBounded) {
  PlayedData data;
  const BoardId id = data.run(data.record({{{'A', 0}, {'B', 1}, {'C', 2}, {'D', 3}}}).run()).board;
  const BoardPage page = must(board_page(data.store(), id, {1, 2})).value();
  ASSERT_EQ(page.runs.size(), 2U);
  EXPECT_EQ(page.runs[1].player.name, "C");
  EXPECT_EQ(page.runs[1].rank, 3);
  EXPECT_THAT(must(board_page(data.store(), id, {-5, -1}))->runs, IsEmpty());
  EXPECT_THAT(must(board_page(data.store(), id, {INT_MAX, INT_MAX}))->runs, IsEmpty());
  EXPECT_FALSE(must(board_page(data.store(), BoardId{})));
}

TEST(Boards, ANameIsOnlyTextAndNeverAnIdentity) {
  PlayedData data;
  const std::string name = "'); DROP TABLE runs; --";
  data.record({{{.who = 'A', .name = name}, {.who = 'B', .dashes = 1, .name = name}}});
  EXPECT_EQ(data.board(), name + "0 " + name + "1");
  EXPECT_EQ(must(resolve_player(data.store(), key_of('B').hex().substr(0, 16))), key_of('B'));
  EXPECT_THAT(error_of(resolve_player(data.store(), name)), HasSubstr("hex digits"));
  EXPECT_THAT(error_of(resolve_player(data.store(), "00000000")), HasSubstr("no player"));
}

TEST(Queries, GiveMatchesHistoriesAndFiles) {
  PlayedData data;
  const Played older = data.record({{{'A'}, {'B'}}});
  const Played newer = data.record_solo({'A', 1});

  const std::vector<RecordedMatch> matches = must(recent_matches(data.store()));
  ASSERT_EQ(matches.size(), 2U);
  EXPECT_EQ(matches[0].id, newer.header.id);
  EXPECT_EQ(matches[1].players, 2);
  EXPECT_EQ(matches[1].ticks, Tick{600});
  EXPECT_EQ(matches[1].witness, numbered_key(1).public_key());
  const std::vector<RunRecord> history = must(player_history(data.store(), key_of('A')));
  ASSERT_EQ(history.size(), 2U);
  EXPECT_EQ(history[0].id, newer.run());
  EXPECT_EQ(history[1].rank, 1);

  EXPECT_EQ(must(replay_file(data.store(), older.header.id)), older.file);
  EXPECT_FALSE(must(replay_file(data.store(), MatchId{})));
  EXPECT_FALSE(must(find_match(data.store(), MatchId{})));
  EXPECT_TRUE(must(level_file(data.store(), wall_level().id)));
  EXPECT_FALSE(must(level_file(data.store(), LevelId{})));
  EXPECT_EQ(must(resolve_run(data.store(), older.header.id.hex().substr(0, 8) + ":1")),
            older.run(1));
  EXPECT_THAT(error_of(resolve_run(data.store(), older.header.id.hex())), HasSubstr("MATCH:SLOT"));
}

TEST(Boards, ConnectionsThatRaceCountEachMatchOnce) {
  PlayedData data;
  for (char who = 'A'; who <= 'H'; ++who) data.save({{{who, who - 'A'}}});
  data.lose_database();
  std::atomic<int> recorded = 0;
  {
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads) {
      thread = std::jthread{[&] {
        Result<Store> store = Store::open(data.dir());
        ASSERT_EQ(error_of(store), "no error");
        const Result<ScanReport> report = catch_up(*store);
        ASSERT_EQ(error_of(report), "no error");
        recorded += report->recorded;
      }};
    }
  }
  data.reopen();
  EXPECT_EQ(recorded, 8);
  EXPECT_EQ(data.board(), "A0 B1 C2 D3 E4 F5 G6 H7");
}

}  // namespace
}  // namespace tutti
