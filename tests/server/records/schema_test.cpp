#include "server/records/database/schema.hpp"

#include <fstream>

#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

constexpr std::string_view kAddsAColumn =
    "ALTER TABLE runs ADD COLUMN score INTEGER; UPDATE runs SET score = 100 - dashes";

Status migrate_further(Database& database, std::initializer_list<std::string_view> more) {
  std::vector<std::string_view> steps{schema_steps().begin(), schema_steps().end()};
  steps.insert(steps.end(), more);
  return migrate(database, steps);
}

Result<int> number_from(Database& database, std::string_view sql) {
  return database.read([&]() -> Result<int> { return database.value<int>(sql).value(); });
}

// A database that has run a step never runs it again, so a change belongs in a new one.
TEST(Schema, AReleasedStepNeverChanges) {
  std::vector<std::string> digests;
  for (const std::string_view step : schema_steps()) {
    digests.push_back(sha256(bytes_of(step)).hex().substr(0, 16));
  }
  EXPECT_THAT(digests,
              testing::ElementsAre("5a96ca4c7fd9ff80", "59c9fc7f4f28e5ea", "0e81da64387575d2",
                                   "442f66a977620206", "df9615a5d7d5dc8f"));
}

// Gives the rows that version 1 has columns for.
std::vector<std::string> first_schema_rows(Database& database) {
  return must(database.read([&]() -> Result<std::vector<std::string>> {
    return database.column<std::string>(
        "SELECT json_array(id, level, title, rules_version, team_size, size) FROM boards "
        "UNION SELECT json_array(board, hex(sort_key), player, run) FROM entries "
        "UNION SELECT json_array(id, match_id, slot, board, fault, hex(sort_key)) FROM runs "
        "UNION SELECT json_array(number, topic, action, subject, who, reason, at, until, undoes) "
        "FROM decisions ORDER BY 1");
  }));
}

TEST(Schema, TheFirstReleasesDatabaseIsMigratedWhole) {
  const ScratchFolder folder;
  copy(source_path("tests/compatibility/v1/data"), folder.path(),
       std::filesystem::copy_options::recursive);
  std::filesystem::remove(folder.path() / "decisions.tsv");  // It would hide a lost decision.
  Database database = must(Database::open(folder.path() / kDatabaseFile));
  ASSERT_EQ(must(number_from(database, "PRAGMA user_version")), 1);
  database.run_script(
      "INSERT INTO decisions VALUES (6, 'ban', 'undo', '198.51.100.7/32', 'a', 'b', 1, NULL, 5)");
  const std::vector<std::string> before = first_schema_rows(database);

  Store store = must(Store::open(folder.path()));
  must(store.check_integrity());
  EXPECT_EQ(first_schema_rows(database_of(store)), before);
  const std::vector<Board> boards = must(list_boards(store));
  ASSERT_EQ(boards.size(), 3U);
  EXPECT_EQ(must(board_page(store, boards[0].id))->runs.at(0).status, RunStatus::ranked);
  must(rebuild(store));
  EXPECT_EQ(first_schema_rows(database_of(store)), before);
  EXPECT_EQ(must(purge_board(store, boards[0].id, {"mod", "junk", 2'000'000'000})).number, 7);
  EXPECT_EQ(must(list_boards(store)).size(), 2U);
}

TEST(Schema, LaterStepsRunOnceAndInOrderOnTheRecordsThatAreThere) {
  PlayedData data;
  data.record({{{'A', 1}, {'B', 2}}});
  Database& database = database_of(data.store());
  for (int start = 0; start < 2; ++start) {
    must(migrate_further(database, {kAddsAColumn, "UPDATE runs SET score = 2 * score"}));
  }
  EXPECT_EQ(must(number_from(database, "PRAGMA user_version")), std::ssize(schema_steps()) + 2);
  EXPECT_EQ(must(number_from(database, "SELECT sum(score) FROM runs")), 2 * (99 + 98));
  EXPECT_EQ(data.board(), "A1 B2");
}

TEST(Schema, AFailedMigrationLosesNothing) {
  PlayedData data;
  data.record({{{'A', 1}, {'B', 2}}});
  const Status migrated = migrate_further(
      database_of(data.store()), {kAddsAColumn, "DROP TABLE entries; SELECT * FROM nowhere"});
  EXPECT_THAT(error_of(migrated), HasSubstr("no such table: nowhere; it stays at schema version"));

  data.reopen();
  EXPECT_EQ(data.board(), "A1 B2");
  EXPECT_THAT(error_of(number_from(database_of(data.store()), "SELECT score FROM runs")),
              HasSubstr("no such column"));
  must(data.store().check_integrity());
}

TEST(Schema, ANewerDatabaseIsRefusedUntouched) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder.path() / kDatabaseFile;
  {
    Database database = must(Database::open(file));
    must(migrate_further(database, {kAddsAColumn}));
  }
  const Bytes before = must(read_file(file, SIZE_MAX));
  const Result<Store> store = Store::open(folder.path());
  ASSERT_FALSE(store);
  EXPECT_EQ(store.error().kind, ErrorKind::unsupported);
  EXPECT_THAT(store.error().message, HasSubstr("use a newer Tutti"));
  EXPECT_EQ(must(read_file(file, SIZE_MAX)), before);
}

TEST(Schema, OtherFilesAreNotTakenForOurs) {
  const ScratchFolder folder;
  must(Database::open(folder.path() / kDatabaseFile)).run_script("CREATE TABLE recipes (name)");
  EXPECT_THAT(error_of(Store::open(folder.path())), HasSubstr("is not a Tutti database"));
  folder.write(kDatabaseFile, std::string(5000, 'x'));
  EXPECT_THAT(error_of(Store::open(folder.path())), HasSubstr("tutti.db: file is not a database"));
}

TEST(Schema, DamageIsFoundAndTheWayOutIsNamed) {
  PlayedData data;
  data.record({});
  data.reopen();
  Database& database = database_of(data.store());
  const int page =
      must(number_from(database, "SELECT rootpage FROM sqlite_schema WHERE name = 'runs'"));
  const int page_size = must(number_from(database, "PRAGMA page_size"));
  std::fstream{data.dir() / kDatabaseFile}.seekp(std::streamoff{page - 1} * page_size) << "garbage";
  data.reopen();
  EXPECT_THAT(error_of(data.store().check_integrity()), HasSubstr("tuttictl rebuild"));
}

}  // namespace
}  // namespace tutti
