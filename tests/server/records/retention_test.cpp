#include "server/records/retention.hpp"

#include "server/records/database/database.hpp"
#include "server/records/publish_queue.hpp"
#include "shared/system/folders.hpp"
#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

constexpr std::int64_t kDay = 86'400;

int remove_all_due(PlayedData& data) {
  return must(apply_retention(data.store(), {.max_bytes = 0}, unix_now())).removed;
}

void make_older(const Played& played, std::int64_t seconds) {
  last_write_time(played.file, last_write_time(played.file) - std::chrono::seconds{seconds});
}

TEST(Retention, RemovesTheOldestByAgeAndThenBySize) {
  PlayedData data;
  std::vector<Played> played;
  for (int days = 9; days > 4; --days) {
    make_older(played.emplace_back(data.record_solo({'A', 9 - days})), days * kDay);
  }
  const auto kept = [&] {
    std::string marks;
    for (const Played& each : played) marks += exists(each.file) ? 'x' : '-';
    return marks;
  };
  const RetentionReport untouched = must(apply_retention(data.store(), {}, unix_now()));
  EXPECT_EQ(kept(), "xxxxx");
  const RetentionReport aged = must(apply_retention(data.store(), {15 * kDay / 2}, unix_now()));
  EXPECT_EQ(kept(), "x-xxx");
  EXPECT_EQ(aged.removed_bytes, std::ssize(played[1].bytes));
  EXPECT_EQ(aged.kept_bytes, untouched.kept_bytes - aged.removed_bytes);
  must(apply_retention(data.store(), {.max_bytes = aged.kept_bytes - 1}, unix_now()));
  EXPECT_EQ(kept(), "x--xx");
}

TEST(Retention, SparesFlaggedReplaysUntilTheyAreClearedAndStruckOnesAsEvidence) {
  PlayedData data;
  const Played cleared = data.record_solo({.filled_ticks = 200});
  const Played struck = data.record_solo({.filled_ticks = 200});
  EXPECT_EQ(remove_all_due(data), 0);
  must(clear_run(data.store(), cleared.run(), moderator()));
  must(strike_run(data.store(), struck.run(), moderator()));
  EXPECT_EQ(remove_all_due(data), 1);
  EXPECT_TRUE(exists(struck.file));
}

TEST(Retention, SparesWhatIsStillToBePublished) {
  PlayedData data;
  data.record_solo({'A'});
  const Played queued = data.record({{{'A', 1}}}, Publish::yes);
  EXPECT_EQ(remove_all_due(data), 0);
  must(finish_publication(data.store(), queued.header.id));
  EXPECT_EQ(remove_all_due(data), 1);
}

TEST(Retention, LeavesABanAndAWithdrawalReversible) {
  PlayedData data;
  const PublicKey other = numbered_key(2).public_key();
  must(trust_key(data.store(), other, moderator()));
  data.record_solo({'A'});
  data.record({.parts = {{'B', 1}}, .signer = 2});
  must(ban(data.store(), key_of('A'), {}, moderator()));
  must(withdraw_key(data.store(), other, moderator()));
  EXPECT_EQ(remove_all_due(data), 0);
  must(unban(data.store(), key_of('A'), moderator()));
  must(trust_key(data.store(), other, moderator()));
  EXPECT_EQ(data.board(), "A0 B1");
}

TEST(Retention, SparesARunningMatchAndASavedResultButNotWhatACrashLeft) {
  PlayedData data;
  const Played running = data.save({});
  const Played crashed = data.save({});
  const Played saved = data.save({});
  for (const Played& cut : {running, crashed}) resize_file(cut.file, cut.bytes.size() / 2);
  make_older(crashed, kDay);
  make_older(saved, kDay);
  EXPECT_EQ(remove_all_due(data), 1);
  EXPECT_FALSE(exists(crashed.file));
}

int rows_in(PlayedData& data, const std::string& table) {
  Database& database = database_of(data.store());
  return must(database.read(
      [&]() -> Result<int> { return *database.value<int>("SELECT count(*) FROM " + table); }));
}

TEST(Retention, PrivateAndBoardlessMatchesLeaveNoFileAndNoRowEvenIfFlaggedOrBanned) {
  PlayedData data;
  for (const RankingTerms& terms :
       {RankingTerms{.is_private = true}, RankingTerms{.new_board = NewBoard::never}}) {
    data.record({.parts = {{'A'}}, .ranking = terms});
    data.record({.parts = {{.who = 'B', .filled_ticks = 200}}, .ranking = terms});
  }
  must(ban(data.store(), key_of('A'), {}, moderator()));
  EXPECT_EQ(remove_all_due(data), 4);
  for (const char* table : {"matches", "replays", "runs", "flags", "boards"}) {
    EXPECT_EQ(rows_in(data, table), 0) << table;
  }
}

TEST(Retention, SparesOnlyTheOldestOfTooManyFlaggedRuns) {
  PlayedData data;
  std::vector<Played> flagged(4);
  for (Played& played : flagged) played = data.record_solo({.filled_ticks = 200});
  const RetentionPolicy policy{.max_bytes = 0, .max_flagged_runs = 2};
  EXPECT_EQ(must(apply_retention(data.store(), policy, unix_now())).removed, 2);
  EXPECT_TRUE(exists(flagged[0].file) && exists(flagged[1].file));
}

TEST(Retention, SparesOnlyTheBestRunOfABannedKey) {
  PlayedData data;
  for (const int dashes : {3, 1, 2}) data.record_solo({'A', dashes});
  must(ban(data.store(), key_of('A'), {}, moderator()));
  EXPECT_EQ(remove_all_due(data), 2);
  must(unban(data.store(), key_of('A'), moderator()));
  EXPECT_EQ(data.board(), "A1");
}

TEST(Retention, SparesTheOneRunThatHoldsABoardOpen) {
  PlayedData data;
  data.record_solo({'A', 2});
  data.record_solo({'A', 1});
  data.record({.parts = {{'A'}}, .ranking = {.new_board = NewBoard::never}});
  EXPECT_EQ(remove_all_due(data), 1);
  data.through_rebuilds([&] { EXPECT_EQ(data.board(), "A0"); });
}

// A private match on a level that no other match has.
Plan on_own_level(int number) {
  return {
      .ranking = {.is_private = true},
      .level = level_of_text(R"({"tutti": 1, "length": )" + std::to_string(600 + number) + "}")};
}

bool has_its_level(const PlayedData& data, const Played& played) {
  return exists(archived_level_path(data.dir(), played.header.level));
}

TEST(Retention, RemovesALevelWithItsLastReplayButKeepsThoseThatAnyReplayNeeds) {
  PlayedData data;
  const Played expired = data.record(on_own_level(1));
  const Played kept = data.record(on_own_level(2));
  const Played outlived = data.record(on_own_level(2));
  const Played missing = data.record(on_own_level(3));
  std::filesystem::remove(missing.file);
  must(catch_up(data.store()));
  const Played unrecorded = data.save(on_own_level(4));
  const Played running = data.save(on_own_level(5));
  resize_file(running.file, running.bytes.size() - 1);
  Played damaged = data.save(on_own_level(6));
  damaged.bytes.back() ^= 1;
  must(write_file(damaged.file, damaged.bytes));
  for (const Played& old : {expired, outlived}) make_older(old, 9 * kDay);

  EXPECT_EQ(must(apply_retention(data.store(), {5 * kDay}, unix_now() + kDay)).removed_levels, 1);
  EXPECT_FALSE(has_its_level(data, expired));
  for (const Played& played : {kept, missing, unrecorded, running, damaged}) {
    EXPECT_TRUE(has_its_level(data, played)) << played.file;
  }
}

TEST(Retention, LeavesALevelThatAMatchHasJustArchivedOrABackupIsCopying) {
  PlayedData data;
  const Played starting = data.save({});
  std::filesystem::remove(starting.file);
  const std::filesystem::path notes = data.dir() / "levels/notes.tuttilevel";
  must(write_file(notes, {}));
  const auto levels_removed_at = [&](UnixTime now) {
    return must(apply_retention(data.store(), {.max_bytes = 0}, now)).removed_levels;
  };
  EXPECT_EQ(levels_removed_at(unix_now()), 0);
  {
    const FolderLock backup{data.store().replays_dir(), FolderLock::IfTaken::wait};
    EXPECT_EQ(levels_removed_at(unix_now() + kDay), 0);
  }
  EXPECT_EQ(levels_removed_at(unix_now() + kDay), 1);
  EXPECT_THAT(must(files_in(data.dir() / "levels")), testing::ElementsAre(notes));
}

TEST(Retention, CountsLevelsTowardsTheSizeSoThatUploadsCannotFillTheDisk) {
  PlayedData data;
  const Played older = data.record(on_own_level(1));
  const Played newer = data.record(on_own_level(2));
  make_older(older, kDay);
  const std::int64_t one_match = std::ssize(newer.bytes) + std::ssize(newer.packed_level);
  const std::int64_t limit = one_match + std::ssize(older.bytes);
  EXPECT_EQ(must(apply_retention(data.store(), {.max_bytes = limit}, unix_now() + kDay)).kept_bytes,
            one_match);
  EXPECT_FALSE(has_its_level(data, older));
  EXPECT_TRUE(exists(newer.file));
}

TEST(Retention, WaitsForABackup) {
  PlayedData data;
  data.record_solo({'A'});
  data.record_solo({'A', 1});
  {
    const FolderLock backup{data.store().replays_dir(), FolderLock::IfTaken::wait};
    EXPECT_EQ(remove_all_due(data), 0);
  }
  EXPECT_EQ(remove_all_due(data), 1);
}

TEST(Retention, ARunWithoutItsReplayStaysAsHistoryButNeverReturnsToABoard) {
  PlayedData data;
  const Played best = data.record_solo({'A'});
  const Played removed = data.record_solo({'A', 1});
  ASSERT_EQ(remove_all_due(data), 1);
  must(strike_run(data.store(), best.run(), moderator()));
  EXPECT_EQ(must(rebuild(data.store())).missing, 0);
  EXPECT_EQ(data.board(), "");
  EXPECT_EQ(data.run(removed.run()).status, RunStatus::replay_removed);
  EXPECT_EQ(data.run(removed.run()).dashes, 1);
  EXPECT_FALSE(must(replay_file(data.store(), removed.header.id)));
}

}  // namespace
}  // namespace tutti
