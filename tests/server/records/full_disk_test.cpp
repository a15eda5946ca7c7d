#include <csignal>

#include <sys/resource.h>

#include "server/records/backup.hpp"
#include "server/records/retention.hpp"
#include "tests/server/records/played_data.hpp"
#include "tests/server/records/small_disk.hpp"

namespace tutti {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class FullDisk : public testing::Test {
 protected:
  void SetUp() override {
    if (!disk.is_mounted()) GTEST_SKIP() << "this system allows no mount namespace";
  }

  ScratchFolder folder;
  SmallDisk disk{folder.path()};
};

// The room grows page by page, so that the write fails at each of its steps in turn.
TEST_F(FullDisk, AnUploadAndADecisionEachHappenWhollyOrNotAtAll) {
  PlayedData data{disk.path() / "data"};
  const RunId first = data.record_solo({'A'}).run();
  const Played upload = play_plan({.parts = {{'B', 1}}, .id = 9});
  const auto attempt_until_it_fits = [&](const auto& attempt, std::string_view board_before) {
    int failures = 0;
    for (disk.fill(); true; disk.fill(std::uintmax_t{4096} * ++failures)) {
      const auto result = attempt();
      must(data.store().check_integrity());
      if (result) break;
      ASSERT_THAT(result.error().message, ContainsRegex("disk is full|No space left"));
      ASSERT_EQ(result.error().kind, ErrorKind::unreadable);
      ASSERT_EQ(data.board(), board_before);
    }
    EXPECT_GT(failures, 1);
  };
  attempt_until_it_fits([&] { return ingest_published(data.store(), upload.bytes); }, "A0");
  attempt_until_it_fits([&] { return strike_run(data.store(), first, moderator()); }, "A0 B1");
  disk.make_room();
  data.reopen();
  EXPECT_EQ(data.board(), "B1");
}

TEST_F(FullDisk, AReplayThatDoesNotFitIsNeverCalledSaved) {
  PlayedData data{disk.path() / "data"};
  const Played played = play_plan({});
  StoredReplay replay{data.dir(), played.header};
  disk.fill();
  replay.append(ByteView{played.bytes}.first(100));
  disk.make_room();
  replay.append(ByteView{played.bytes}.subspan(100));
  EXPECT_THAT(error_of(replay.finish()), HasSubstr("No space left"));
}

TEST_F(FullDisk, RetentionStillMakesRoom) {
  PlayedData data{disk.path() / "data"};
  data.record_solo({'A'});
  const Played spare = data.record_solo({'A', 1});
  disk.fill();
  EXPECT_THAT(error_of(apply_retention(data.store(), {.max_bytes = 0}, unix_now())),
              HasSubstr("disk is full"));
  EXPECT_FALSE(exists(spare.file));
  disk.make_room();
  EXPECT_EQ(must(catch_up(data.store())).missing, 1);
  EXPECT_EQ(data.board(), "A0");
}

TEST_F(FullDisk, ABackupThatDoesNotFitLeavesNothing) {
  PlayedData data;
  data.record({});
  disk.fill(20'000);
  EXPECT_THAT(error_of(back_up(data.store(), disk.path() / "copy")), HasSubstr("disk is full"));
  disk.make_room();
  EXPECT_TRUE(is_empty(disk.path()));
}

TEST(FileSizeLimit, AMatchThatCannotBeRecordedIsCaughtUpLater) {
  PlayedData data;
  data.record_solo({'A'});
  const Played played = data.save({{{'B', 1}}});
  rlimit before{};
  ::getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{file_size(data.dir() / "tutti.db-wal") + 5000, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ::setrlimit(RLIMIT_FSIZE, &tight);
  const Result<Ingested> ingested = ingest_replay(data.store(), played.file);
  ::setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);

  EXPECT_THAT(error_of(ingested), HasSubstr("tutti.db: disk I/O error"));
  must(data.store().check_integrity());
  EXPECT_EQ(data.board(), "A0");
  must(catch_up(data.store()));
  EXPECT_EQ(data.board(), "A0 B1");
}

}  // namespace
}  // namespace tutti
