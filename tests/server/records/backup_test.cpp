#include "server/records/backup.hpp"

#include <thread>

#include "server/records/retention.hpp"
#include "shared/core/key_pair.hpp"
#include "shared/system/key_file.hpp"
#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(Backup, ARestoredFolderHasTheBoardsDecisionsAndKeys) {
  PlayedData data;
  const ScratchFolder away;
  const KeyPair key = must(load_or_create_key(data.dir() / "server.key"));
  const Played played = data.record({{{'A'}, {'B', 1}}});
  must(strike_run(data.store(), played.run(), moderator()));
  EXPECT_EQ(must(back_up(data.store(), away.path() / "copy/")).files, 4);
  data.record_solo({'C'});

  std::filesystem::create_directory(away.path() / "empty");
  for (const char* name : {"missing", "empty"}) {
    must(restore_backup(away.path() / "copy", away.path() / name));
    const std::filesystem::path key_file = away.path() / name / "server.key";
    EXPECT_EQ(status(key_file).permissions(), std::filesystem::perms{0600});
    EXPECT_EQ(must(load_or_create_key(key_file)).secret(), key.secret());
    PlayedData restored{away.path() / name};
    EXPECT_EQ(restored.board(), "B1");
    restored.lose_database();
    restored.reopen();
    must(rebuild(restored.store()));
    EXPECT_EQ(restored.board(), "B1");
  }
}

TEST(Backup, IsConsistentWhileMatchesAreRecordedAndRemoved) {
  PlayedData data;
  const ScratchFolder away;
  data.record_solo({'A', 12});
  std::atomic<bool> is_done = false;
  const std::jthread server{[&] {
    for (int dashes = 11; dashes >= 0; --dashes) {
      data.record_solo({'A', dashes});
      EXPECT_TRUE(apply_retention(data.store(), {.max_bytes = 0}, unix_now()));
    }
    is_done = true;
  }};
  Store own = must(Store::open(data.dir()));
  for (int round = 0; round == 0 || !is_done; ++round) {
    const std::filesystem::path copy = away.path() / std::to_string(round);
    must(back_up(own, copy / "backup"));
    must(restore_backup(copy / "backup", copy / "data"));
    PlayedData restored{copy / "data"};
    const ScanReport report = must(rebuild(restored.store()));
    EXPECT_EQ(report.missing, 0);
    EXPECT_THAT(report.refused, IsEmpty());
    EXPECT_THAT(restored.board(), testing::StartsWith("A"));
  }
}

TEST(Backup, HoldsTheOperatorsOwnFoldersButNoEarlierBackup) {
  PlayedData data;
  must(write_file(data.dir() / "my-levels/waves/level.json", bytes_of("{}")));
  EXPECT_EQ(must(back_up(data.store(), data.dir() / "backups/1")).files, 2);
  EXPECT_EQ(must(back_up(data.store(), data.dir() / "backups/2")).files, 2);
  EXPECT_TRUE(exists(data.dir() / "backups/2/my-levels/waves/level.json"));
}

TEST(Backup, NeverWritesOverAnything) {
  PlayedData data;
  const ScratchFolder away;
  must(back_up(data.store(), away.path() / "copy"));
  EXPECT_THAT(error_of(back_up(data.store(), away.path() / "copy")), HasSubstr("not empty"));
  EXPECT_THAT(error_of(restore_backup(away.path() / "copy", data.dir())), HasSubstr("not empty"));
}

TEST(Backup, ADamagedOneIsRefusedAndLeavesNothing) {
  PlayedData data;
  const ScratchFolder away;
  const ScratchFolder target;
  const std::filesystem::path name = "replays" / data.record({}).file.filename();
  must(back_up(data.store(), away.path()));
  const auto restore = [&] { return error_of(restore_backup(away.path(), target.path() / "d")); };

  away.write(name, "changed");
  EXPECT_THAT(restore(), HasSubstr(name.string() + " has changed"));
  std::filesystem::remove(away.path() / name);
  EXPECT_THAT(restore(), HasSubstr("cannot copy"));
  away.write("SHA256SUMS", Digest{}.hex() + "  ../outside\n");
  EXPECT_THAT(restore(), HasSubstr("bad line"));
  EXPECT_TRUE(is_empty(target.path()));
}

}  // namespace
}  // namespace tutti
