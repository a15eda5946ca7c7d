#include "server/records/publish_queue.hpp"
#include "server/records/retention.hpp"
#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Decides in the second in which that match began.
Author purger_after(const Played& played) { return {"mod", "junk", played.header.started_at}; }

TEST(Purge, OfABoardHidesItsRunsUntilItIsUndone) {
  PlayedData data;
  data.record({.parts = {{'A'}}, .options = {.lives = 1, .seed = {1}}});
  const Played junk = data.record({{{'A'}, {'B', 1}}});
  const BoardId board = data.run(junk.run()).board;
  const Decision purge = must(purge_board(data.store(), board, purger_after(junk)));
  data.through_rebuilds([&] {
    EXPECT_THAT(data.boards(), ElementsAre("survival, 1 life: A0"));
    EXPECT_FALSE(must(board_page(data.store(), board)));
    EXPECT_EQ(must(recent_matches(data.store())).size(), 1U);
    EXPECT_FALSE(must(replay_file(data.store(), junk.header.id)));
    EXPECT_THAT(must(player_history(data.store(), key_of('B'))), IsEmpty());
    EXPECT_EQ(data.run(junk.run(1)).status, RunStatus::purged);
  });
  must(undo_decision(data.store(), purge.number, moderator()));
  data.through_rebuilds([&] {
    EXPECT_THAT(data.boards(), ElementsAre("survival, 3 lives: A0 B1", "survival, 1 life: A0"));
  });
}

TEST(Purge, OfAKeyLeavesOtherPlayersTheirRunsAndTheirReplay) {
  PlayedData data;
  data.record({.parts = {{'A'}}, .options = {.lives = 1, .seed = {1}}});
  const Played shared = data.record({{{.who = 'A', .filled_ticks = 200}, {'B', 1}}});
  must(purge_player(data.store(), key_of('A'), purger_after(shared)));
  EXPECT_EQ(must(apply_retention(data.store(), {.max_bytes = 0}, unix_now())).removed, 1);
  data.through_rebuilds([&] {
    EXPECT_EQ(data.board(), "B1");
    EXPECT_THAT(must(player_history(data.store(), key_of('A'))), IsEmpty());
    EXPECT_THAT(must(flagged_runs(data.store())), IsEmpty());
    EXPECT_EQ(must(runs_of_match(data.store(), shared.header.id)).size(), 1U);
    EXPECT_TRUE(must(replay_file(data.store(), shared.header.id)));
  });
}

TEST(Purge, CoversEarlierMatchesThatArriveLateButNoLaterOnes) {
  PlayedData data;
  const Played late = data.save({{{'A'}}});
  const Played junk = data.record({.parts = {{'B'}}, .title = "Junk"});
  const BoardId board = data.run(junk.run()).board;
  must(purge_board(data.store(), board, purger_after(junk)));
  EXPECT_THAT(error_of(purge_board(data.store(), board, moderator())),
              HasSubstr("decision 2 has purged"));
  must(ingest_replay(data.store(), late.file));
  data.record({.parts = {{'C', 1}}, .ranking = {.new_board = NewBoard::never}});
  EXPECT_THAT(data.boards(), IsEmpty());

  const Played fresh = data.record({.parts = {{'B', 2}}, .title = "Fresh"});
  data.through_rebuilds([&] {
    EXPECT_EQ(data.board(), "C1 B2");
    EXPECT_EQ(must(list_boards(data.store())).at(0).level_title, "Fresh");
  });
  const Decision again = must(purge_board(data.store(), board, purger_after(fresh)));
  EXPECT_EQ(data.board(), "");
  must(undo_decision(data.store(), again.number, moderator()));
  EXPECT_EQ(data.board(), "C1 B2");
}

TEST(Purge, EndsEveryReasonToSpareAReplay) {
  PlayedData data;
  const Played queued = data.record({{{'A', 1}}}, Publish::yes);
  data.record_solo({.filled_ticks = 200});
  must(strike_run(data.store(), data.record_solo({'A', 2}).run(), moderator()));
  data.record_solo({'A'});
  must(ban(data.store(), key_of('A'), {}, moderator()));
  const auto remove = [&] {
    return must(apply_retention(data.store(), {.max_bytes = 0}, unix_now())).removed;
  };
  EXPECT_EQ(remove(), 0);
  must(purge_player(data.store(), key_of('A'), moderator()));
  EXPECT_EQ(must(next_publication(data.store(), unix_now()))->match, queued.header.id);
  EXPECT_EQ(remove(), 4);
  EXPECT_EQ(must(publish_queue_size(data.store())), 0);
  EXPECT_THAT(must(recent_matches(data.store(), {}, Audience::moderators)), IsEmpty());
  must(data.store().check_integrity());
}

}  // namespace
}  // namespace tutti
