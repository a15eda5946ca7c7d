#include "server/records/players.hpp"
#include "server/records/publish_queue.hpp"
#include "shared/replay/bundle.hpp"
#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

constexpr RankingTerms kPrivateTerms{.is_private = true};

TEST(PrivateMatch, IsOnNoBoardAndOpensNone) {
  PlayedData data;
  const Played hidden = data.record({.parts = {{'A'}}, .ranking = kPrivateTerms, .title = "Ours"});
  const BoardId board = data.run(hidden.run()).board;
  data.record({.parts = {{'B', 1}}, .ranking = {.new_board = NewBoard::never}});
  EXPECT_THAT(data.boards(), IsEmpty());
  EXPECT_FALSE(must(board_page(data.store(), board)));

  data.record_solo({'C', 2});
  data.through_rebuilds([&] {
    EXPECT_EQ(data.board(), "B1 C2");
    EXPECT_EQ(must(board_page(data.store(), board))->board.level_title, "Wall");
    EXPECT_EQ(data.run(hidden.run()).status, RunStatus::private_match);
    EXPECT_EQ(must(placings_of(data.store(), hidden.header.id)).at(0).status,
              RunStatus::private_match);
  });
}

// Counts the queries that tell of the match, when `audience` is given or left out.
int queries_that_find(Store& store, const Played& played, auto... audience) {
  const MatchId& id = played.header.id;
  const PublicKey& key = played.header.players[0].key;
  const std::array found{
      !must(recent_matches(store, {}, audience...)).empty(),
      must(find_match(store, id, audience...)).has_value(),
      !must(runs_of_match(store, id, audience...)).empty(),
      !must(player_history(store, key, {}, audience...)).empty(),
      !must(players_named(store, "", {}, audience...)).empty(),
      must(replay_file(store, id, audience...)).has_value(),
      must(level_file(store, played.header.level, audience...)).has_value(),
      static_cast<bool>(resolve_player(store, key.hex().substr(0, 8), audience...)),
      static_cast<bool>(resolve_match(store, id.hex(), audience...)),
      static_cast<bool>(resolve_run(store, played.run().text(), audience...))};
  return static_cast<int>(std::ranges::count(found, true));
}

TEST(PrivateMatch, IsFoundOnlyByQueriesThatAskForModerators) {
  PlayedData data;
  const Played hidden = data.record({.ranking = kPrivateTerms});
  data.through_rebuilds([&] {
    EXPECT_EQ(queries_that_find(data.store(), hidden), 0);
    EXPECT_EQ(queries_that_find(data.store(), hidden, Audience::moderators), 10);
  });
  EXPECT_EQ(queries_that_find(data.store(), data.record({})), 10);
}

TEST(PrivateMatch, IsNeitherQueuedForPublishingNorAcceptedByACentre) {
  PlayedData data;
  must(note_publishing(data.dir(), Publish::yes));
  const Played hidden = data.record({.ranking = kPrivateTerms}, Publish::yes);
  data.through_rebuilds([&] { EXPECT_EQ(must(publish_queue_size(data.store())), 0); });

  PlayedData centre;
  const Ingested upload = must(
      ingest_published(centre.store(), must(bundle_replay(hidden.bytes, hidden.packed_level))));
  EXPECT_EQ(upload.intake, Intake::invalid);
  EXPECT_THAT(upload.reason, HasSubstr("private"));
  EXPECT_EQ(queries_that_find(centre.store(), hidden, Audience::moderators), 0);
}

TEST(PrivateMatch, ItsPlayerCanBeBannedByFingerprint) {
  PlayedData data;
  data.record({.ranking = kPrivateTerms});
  const BanTarget target = must(resolve_ban_target(data.store(), key_of('A').hex().substr(0, 16)));
  EXPECT_EQ(std::get<PublicKey>(target), key_of('A'));
}

}  // namespace
}  // namespace tutti
