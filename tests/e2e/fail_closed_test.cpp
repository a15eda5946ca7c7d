#include <csignal>
#include <fstream>

#include "server/records/database/database.hpp"
#include "server/records/level_archive.hpp"
#include "shared/system/files.hpp"
#include "tests/server/daemon/operator_rig.hpp"
#include "tests/server/records/small_disk.hpp"

// Whatever happens to its data folder, a server either keeps its bans or does not start.
namespace tutti {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

std::string whole_file(const fs::path& file) {
  return std::string{text_of(*read_file(file, SIZE_MAX))};
}

class FailClosed : public testing::Test {
 protected:
  void SetUp() override { ban(banned); }

  void ban(const KeyPair& key) {
    const Finished run = server.admin({"ban", key.public_key().hex(), "--reason", "spam"});
    ASSERT_EQ(run.status, 0) << run.err;
  }
  void stop(int signal = SIGTERM) {
    server.process().signal(signal);
    server.process().await_exit();
  }
  [[nodiscard]] Finished ctl(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--data", server.data()});
    return run_program("tuttictl", arguments);
  }
  [[nodiscard]] Finished check_config() const {
    return run_program("tutti-server", with_settings({"--check-config"}));
  }

  void expect_kept_out(const KeyPair& key) const {
    Guest guest{server, "Eve", {key}};
    ASSERT_FALSE(guest.is_in_room());
    EXPECT_THAT(guest.await_refusal(), HasSubstr("banned from this server: spam"));
  }
  void expect_a_start_with_the_ban() {
    const auto before = folder_content();
    const Finished checked = check_config();
    ASSERT_EQ(checked.status, 0) << checked.err;
    EXPECT_TRUE(folder_content() == before) << "--check-config wrote";
    server.start();
    expect_kept_out(banned);
    EXPECT_TRUE(Guest(server, "Ada").is_in_room());
  }
  void expect_no_start(const testing::Matcher<std::string>& says) const {
    const auto before = folder_content();
    for (const Finished& run : {check_config(), run_program("tutti-server", with_settings({}))}) {
      EXPECT_EQ(run.status, 2);
      EXPECT_THAT(run.err, says);
      EXPECT_EQ(run.out, "");
    }
    EXPECT_TRUE(folder_content() == before) << "a refusal wrote";
  }

  // The server must be stopped, so that the page is in the database and not in its log.
  void scribble_on(const std::string& table) const {
    std::streamoff page = 0;
    {
      Result<Database> database = Database::open(database_file());
      page = *database->value<int>("SELECT rootpage FROM sqlite_schema WHERE name = ?", table);
    }
    std::fstream{database_file()}.seekp((page - 1) * 4096) << std::string(4096, 'x');
  }
  void remove_database() const {
    for (const char* suffix : {"", "-wal", "-shm"}) fs::remove(database_file().concat(suffix));
  }
  void mend_database_as_told() const {
    remove_database();
    const Finished rebuilt = ctl({"rebuild"});
    ASSERT_EQ(rebuilt.status, 0) << rebuilt.err;
  }
  [[nodiscard]] fs::path database_file() const { return server.data() / "tutti.db"; }
  [[nodiscard]] fs::path decision_file() const { return server.data() / "decisions.tsv"; }

  RunningServer server{{{"bar", bar_level_json(1)}}, {"--set", "countdown_ms=500"}};
  const KeyPair banned = KeyPair::generate();

 private:
  [[nodiscard]] std::vector<std::string> with_settings(std::vector<std::string> flags) const {
    flags.insert(flags.end(),
                 {"--bind=127.0.0.1", "--port=0", "--http-port=0", "--data", server.data(),
                  "--levels", server.folder().path() / "levels", "--set", "builtin_levels=false"});
    return flags;
  }
  // Readers of a database take turns through its -shm, which holds no data.
  [[nodiscard]] std::map<fs::path, std::string> folder_content() const {
    std::map<fs::path, std::string> content;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{server.data()}) {
      const bool has_data = entry.is_regular_file() && entry.path().filename() != "tutti.db-shm";
      content[entry.path()] = has_data ? whole_file(entry.path()) : "";
    }
    return content;
  }
};

TEST_F(FailClosed, ADamagedHeaderStopsTheStartUntilItIsMendedAsTold) {
  stop();
  std::fstream{database_file()} << std::string(100, 'x');
  expect_no_start(AllOf(HasSubstr("tutti.db: file is not a database"), HasSubstr("rebuild")));
  mend_database_as_told();
  expect_a_start_with_the_ban();
}

TEST_F(FailClosed, SoDoesADamagedPageOfDecisionsOrOfTheirIndex) {
  for (const char* table : {"decisions", "decisions_by_subject"}) {
    stop();
    scribble_on(table);
    expect_no_start(AllOf(HasSubstr("without its bans"), HasSubstr("rebuild")));
    mend_database_as_told();
    expect_a_start_with_the_ban();
  }
}

TEST_F(FailClosed, WithOtherPagesDamagedBansHoldAndANewOneOutlastsTheMending) {
  stop();
  scribble_on("runs_by_player");
  scribble_on("runs");
  expect_a_start_with_the_ban();
  const KeyPair later = KeyPair::generate();
  Guest guest{server, "Mallory", {later}};
  const Finished run = server.admin({"ban", "Mallory", "--reason", "spam"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("enters the audit log once the database works"));
  EXPECT_THAT(guest.await_refusal(), HasSubstr("banned"));
  EXPECT_EQ(admin_json(server, {"bans"})["bans"].size(), 2U);

  stop(SIGKILL);
  const std::string pending = whole_file(server.data() / "pending-bans.tsv");
  server.folder().write("data/pending-bans.tsv", pending + "oops\n");
  expect_no_start(HasSubstr("pending-bans.tsv:2 is no ban"));
  server.folder().write("data/pending-bans.tsv", pending);
  mend_database_as_told();
  expect_a_start_with_the_ban();
  expect_kept_out(later);
  await_that([&] { return !exists(server.data() / "pending-bans.tsv"); });
  EXPECT_THAT(whole_file(decision_file()), HasSubstr(later.public_key().hex()));
}

TEST_F(FailClosed, ADeletedOrEmptiedDatabaseGetsItsBansFromTheDecisionFile) {
  stop(SIGKILL);
  expect_a_start_with_the_ban();
  stop(SIGKILL);
  fs::remove(database_file());
  expect_a_start_with_the_ban();
  stop();
  fs::resize_file(database_file(), 0);
  expect_a_start_with_the_ban();
}

TEST_F(FailClosed, WithBothCopiesOfTheBansGoneTheOperatorMustAcceptThat) {
  stop();
  remove_database();
  fs::remove(decision_file());
  expect_no_start(HasSubstr("run `tuttictl rebuild` to go on with no bans"));
  mend_database_as_told();
  server.start();
  EXPECT_TRUE(Guest(server, "Eve", {banned}).is_in_room());
}

TEST_F(FailClosed, AStrayLineOfDecisionsIsNamed) {
  stop();
  const std::string sound = whole_file(decision_file());
  server.folder().write("data/decisions.tsv", sound + "a note\n");
  expect_no_start(AllOf(HasSubstr("decisions.tsv:4"), HasSubstr("mend or remove that line")));
  server.folder().write("data/decisions.tsv", sound);
  expect_a_start_with_the_ban();
}

TEST_F(FailClosed, BansOutlastTheLossOfEveryRecordWhileTheServerRuns) {
  remove_database();
  fs::remove(decision_file());
  server.process().await_line("cannot read the bans");
  expect_kept_out(banned);
  const KeyPair later = KeyPair::generate();
  const KeyPair pardoned = KeyPair::generate();
  ban(later);
  ban(pardoned);
  expect_kept_out(later);
  EXPECT_EQ(server.admin({"unban", pardoned.public_key().hex().substr(0, 16)}).status, 0);
  EXPECT_TRUE(Guest(server, "Ada", {pardoned}).is_in_room());

  ASSERT_EQ(ctl({"rebuild"}).status, 0);
  await_that([&] { return json::parse(ctl({"bans", "--json"}).out)["decisions"].size() == 2; });
  expect_kept_out(banned);
  expect_kept_out(later);
}

TEST_F(FailClosed, AFolderWithHistoryNeedsItsIdentityOrAWordFromTheOperator) {
  const std::string former = admin_json(server, {"status"})["identity"];
  stop();
  EXPECT_THAT(ctl({"new-identity"}).err, HasSubstr("is there already"));
  const fs::path elsewhere = server.folder().path() / "identity.key";
  fs::rename(server.data() / "server.key", elsewhere);
  expect_no_start(AllOf(HasSubstr("history but no server.key"), HasSubstr("new-identity")));
  EXPECT_EQ(run_program("tutti-server", {"--check-config", "--data", server.data(), "--set",
                                         "identity_key_file=" + elsewhere.string()})
                .status,
            0);

  const json made = json::parse(ctl({"new-identity", "--json"}).out);
  expect_a_start_with_the_ban();
  EXPECT_EQ(admin_json(server, {"status"})["identity"], made["identity"]);
  EXPECT_NE(made["identity"], former);
}

TEST_F(FailClosed, DecisionsMadeBeforeTheFirstStartAreNoHistory) {
  stop();
  fs::remove_all(server.data());
  fs::create_directory(server.data());
  const std::string key = banned.public_key().hex();
  ASSERT_EQ(ctl({"trust", "add", key, "--reason", "the fleet"}).status, 0);
  ASSERT_EQ(ctl({"ban", key, "--reason", "spam"}).status, 0);
  expect_a_start_with_the_ban();
}

TEST_F(FailClosed, ADamagedArchivedLevelIsWrittenAgainForAMatchAndAtStart) {
  const LevelId level = Guest{server, "Ada"}.play().board.level;
  const fs::path file = archived_level_path(server.data(), level);
  const std::string sound = whole_file(file);
  std::fstream{file}.seekp(std::ssize(sound) / 2) << "scribble";
  EXPECT_EQ(Guest(server, "Bob", {.room = "other"}).play().why_unranked, "");
  EXPECT_EQ(whole_file(file), sound);

  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days{9};
  fs::last_write_time(file, long_ago);
  ASSERT_TRUE(archive_level(server.data(), level, bytes_of(sound)));
  EXPECT_GT(fs::last_write_time(file), long_ago + std::chrono::days{8});

  stop();
  fs::resize_file(file, 0);
  server.start();
  await_that([&] { return whole_file(file) == sound; });
}

class FailClosedOnASmallDisk : public FailClosed {
 protected:
  void SetUp() override {
    stop();
    if (!disk.emplace(server.data()).is_mounted()) {
      GTEST_SKIP() << "this system allows no mount namespace";
    }
    server.start();
    ban(banned);
  }

  std::optional<SmallDisk> disk;
};

TEST_F(FailClosedOnASmallDisk, AFullDiskStillRecordsBansAndStarts) {
  std::vector<KeyPair> keys;
  for (int round = 0; round < 3; ++round) {
    disk->fill();
    ban(keys.emplace_back(KeyPair::generate()));
    expect_kept_out(keys.back());
  }
  stop();
  disk->fill();
  const std::string by_moderator = keys.emplace_back(KeyPair::generate()).public_key().hex();
  const Finished run = ctl({"ban", by_moderator, "--reason", "spam"});
  ASSERT_EQ(run.status, 0) << run.err;
  disk->fill();
  expect_a_start_with_the_ban();
  for (const KeyPair& key : keys) {
    expect_kept_out(key);
    EXPECT_THAT(whole_file(decision_file()), HasSubstr(key.public_key().hex()));
  }
}

TEST_F(FailClosedOnASmallDisk, AFullDiskWithNoReserveStopsTheStart) {
  stop();
  fs::remove(server.data() / "reserve");
  disk->fill();
  expect_no_start(HasSubstr("its disk is full; free at least 256 KiB"));
  disk->fill(256 << 10);
  expect_a_start_with_the_ban();
}

TEST_F(FailClosedOnASmallDisk, ABanThatNothingCanStoreHoldsAndIsRecordedLater) {
  fs::remove(server.data() / "reserve");
  disk->fill();
  const KeyPair later = KeyPair::generate();
  const Finished run = server.admin({"ban", later.public_key().hex(), "--reason", "spam"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("is banned, but the ban ends with the server unless"));
  expect_kept_out(later);
  disk->make_room();
  server.process().await_line("the ban of " + later.public_key().hex() + " is recorded");
  server.start();
  expect_kept_out(later);
}

TEST_F(FailClosedOnASmallDisk, AReadOnlyDiskStopsTheStart) {
  stop();
  ASSERT_EQ(::mount(nullptr, server.data().c_str(), nullptr, MS_REMOUNT | MS_RDONLY, nullptr), 0);
  expect_no_start(HasSubstr("Read-only file system; mount it writable"));
}

}  // namespace
}  // namespace tutti
