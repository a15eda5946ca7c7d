#include "server/store/retention.hpp"

#include "server/store/folders.hpp"
#include "server/store/publish_queue.hpp"
#include "tests/server/store/played_data.hpp"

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
