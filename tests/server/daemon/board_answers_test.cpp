#include "server/host/board_answers.hpp"

#include "tests/server/daemon/threaded_server.hpp"
#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

// What a client gets when it asks for a run whose level it lacks: the replay, or why not.
std::string fetched_by(const ServerUnderTest& server, const KeyPair& key, const Played& played) {
  Guest guest{server, "Guest", {key}};
  BoardBrowser& boards = guest.session().boards();
  boards.fetch_run(played.header.id, {.id = played.header.level});
  guest.run_until([&] { return !boards.run_progress() || boards.failure(); });
  if (boards.failure()) return boards.failure()->message;
  return std::string{text_of(boards.take_run().value().replay)};
}

TEST(BoardAnswers, OnlyItsOwnPlayersFetchAPrivateMatch) {
  const ThreadedServer server{{{"bar", bar_level_json(1)}}};
  PlayedData data{server.data()};
  const Played hidden = data.record({.parts = {{'A'}}, .ranking = {.is_private = true}});
  EXPECT_EQ(fetched_by(server, numbered_key('A'), hidden), text_of(hidden.bytes));
  EXPECT_THAT(fetched_by(server, numbered_key('B'), hidden), HasSubstr("not on a leaderboard"));
  // A client that has the level asks for the replay alone.
  EXPECT_FALSE(answer_from_records(data.store(), key_of('B'), WantRunChunk{{hidden.header.id}}));
}

TEST(BoardAnswers, PlayersAreToldWhyTheirRunIsOnNoBoard) {
  PlayedData data;
  const auto rank_under = [&](const RankingTerms& terms) {
    const Ingested run = must(ingest_replay(data.store(), data.save({.ranking = terms}).file));
    return run_rank_of(run.match, run.placings.at(0));
  };
  EXPECT_THAT(rank_under({.new_board = NewBoard::never}).why_unranked,
              HasSubstr("open no leaderboard"));
  EXPECT_EQ(rank_under({}).rank, 1);
  const RunRank hidden = rank_under({.is_private = true});
  EXPECT_EQ(hidden.why_unranked, "the match is private");
  EXPECT_EQ(hidden.rank, 0);
}

TEST(BoardAnswers, ABoardOfTheFirstRulesIsListedAndOpenedByItsName) {
  PlayedData data;
  data.record({});
  ASSERT_EQ(must(list_boards(data.store())).at(0).terms.rules_version, 1U);
  const auto ask = [&](const RecordsQuery& query) {
    return must(answer_from_records(data.store(), key_of('B'), query));
  };
  const auto listed = std::get<ListedBoards>(ask(ListBoards{wall_level().id}));
  ASSERT_EQ(listed.boards.size(), 1U);
  EXPECT_EQ(std::get<ListedPage>(ask(WantBoardPage{listed.boards[0].board})).runs.size(), 1U);
}

}  // namespace
}  // namespace tutti
