#include <fstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/daemon/settings/settings.hpp"
#include "shared/level_io/load.hpp"
#include "shared/system/files.hpp"
#include "tests/compatibility/frozen.hpp"
#include "tests/support/process.hpp"

namespace tutti {
namespace {

using nlohmann::json;

std::vector<std::string> command_in(const Frozen& frozen, std::string_view program,
                                    const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"env", "--chdir", frozen.path(), program_path(program)};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

// Later versions may add fields, and reword what is meant for people.
void expect_kept(const json& then, const json& now, const std::string& where) {
  if (!then.is_structured()) {
    EXPECT_EQ(now, then) << where;
  } else if (then.is_array()) {
    ASSERT_EQ(now.size(), then.size()) << where;
    for (std::size_t i = 0; i < then.size(); ++i) expect_kept(then[i], now[i], where);
  } else {
    for (const auto& [key, value] : then.items()) {
      ASSERT_TRUE(now.contains(key)) << where << " lacks " << key;
      const bool is_prose = key == "message" || (key == "reason" && then.contains("verdict"));
      if (!is_prose) expect_kept(value, now[key], std::string{where}.append(".") + key);
    }
  }
}

void expect_the_frozen_answers(const Frozen& frozen) {
  std::ifstream lines{frozen / "answers.jsonl"};
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    const json asked = json::parse(line);
    const Finished run = Process{command_in(frozen, "tuttictl", asked["command"])}.await_exit();
    ASSERT_EQ(run.status, 0) << asked["command"] << run.err;
    expect_kept(asked["answer"], json::parse(run.out), asked["command"].dump());
  }
  EXPECT_GT(count, 10);
}

TEST_P(EachVersion, LevelsReplaysAndTheDatabaseGiveTheSameAnswers) {
  expect_the_frozen_answers(frozen);
}

TEST_P(EachVersion, BoardsAreRebuiltFromItsReplaysAndDecisions) {
  std::filesystem::remove(frozen / "data/tutti.db");
  const Finished rebuilt =
      Process{command_in(frozen, "tuttictl", {"rebuild", "--data", "data"})}.await_exit();
  ASSERT_EQ(rebuilt.status, 0) << rebuilt.err;
  expect_the_frozen_answers(frozen);
}

TEST_P(EachVersion, AServerStartsOnItsSettingsAndDataWithTheSameKey) {
  std::string key;
  std::ifstream{frozen / "public-key"} >> key;
  ASSERT_EQ(key.size(), 64U);
  Process server{command_in(
      frozen, "tutti-server",
      {"--config", "tutti-server.toml", "--bind", "127.0.0.1", "--port", "0", "--http-port", "0"})};
  EXPECT_THAT(server.await_line("listening port="), testing::HasSubstr("key=" + key));
}

TEST(LaterVersion, ItsDatabaseKeepsTheServerFromStartingAndStaysUntouched) {
  constexpr std::size_t kLowByteOfUserVersion = 63;
  const Frozen frozen;
  Bytes database = *read_file(frozen / "data/tutti.db", SIZE_MAX);
  database.at(kLowByteOfUserVersion) = 99;
  ASSERT_TRUE(write_file(frozen / "data/tutti.db", database));
  for (const char* flag : {"--check-config", "--http-port=0"}) {
    const Finished run =
        Process{command_in(frozen, "tutti-server",
                           {"--config", "tutti-server.toml", "--bind=127.0.0.1", "--port=0", flag})}
            .await_exit();
    EXPECT_NE(run.status, 0);
    EXPECT_THAT(run.err, testing::HasSubstr("has schema version 99"));
  }
  EXPECT_EQ(*read_file(frozen / "data/tutti.db", SIZE_MAX), database);
}

TEST_P(EachVersion, ItsPackedLevelsHaveTheIdsThatTheyAreNamedBy) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator{frozen / "packed"}) {
    const Result<LoadedLevel> level = load_level(file);
    ASSERT_TRUE(level) << level.error().message;
    EXPECT_EQ(level->id.hex(), file.path().filename());
    EXPECT_EQ(level->media->size(), level->level->media.size());
    ++count;
  }
  EXPECT_EQ(count, GetParam() == 1 ? 7 : 8);
}

TEST_P(EachVersion, ItsMatchWithEveryKindOfEventVerifies) {
  const Finished run =
      run_program("tuttictl", {"inspect", "--json", frozen / "eventful.tuttireplay"});
  ASSERT_EQ(run.status, 0) << run.out << run.err;
  const json players = json::parse(run.out)["players"];
  ASSERT_EQ(players.size(), 4U);
  EXPECT_GT(players[0]["dashes"], 0);
  EXPECT_GT(players[1]["filled_ticks"], 0);
}

TEST_P(EachVersion, SettingsMeanWhatTheyMeant) {
  ServerSettings settings;
  ASSERT_TRUE(apply_settings_file(settings, frozen / "tutti-server.toml"));
  EXPECT_EQ(settings.hub.name, "Año uno");
  EXPECT_EQ(settings.hub.max_connections, 200U);
  EXPECT_EQ(settings.referee.countdown, std::chrono::milliseconds{3000});
  EXPECT_EQ(settings.drain_limit, std::chrono::seconds{300});
  EXPECT_EQ(settings.http.verify_max_bytes, std::size_t{8} << 20);
  EXPECT_EQ(settings.hub.standing_rooms.size(), 1U);
}

TEST_P(EachVersion, TodaysSchemasConformToIts) {
  const std::filesystem::path schemas = frozen / "schemas";
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{schemas}) {
    if (!entry.is_regular_file()) continue;
    ++count;
    const std::string then = entry.path().lexically_relative(schemas).string();
    const auto today =
        source_path(then == "shared/level_io/packed.fbs" ? "shared/packed/packed.fbs" : then);
    const Finished run = Process{{"flatc", "--conform", entry.path(), today}}.await_exit();
    EXPECT_EQ(run.status, 0) << today << run.out << run.err;
  }
  EXPECT_EQ(count, GetParam() == 1 ? 5 : 6);
}

INSTANTIATE_TEST_SUITE_P(, EachVersion, testing::Values(1, 2), testing::PrintToStringParamName());

TEST(Version2, AnExportedLevelKeepsItsRepeatsAndItsEditorsNotes) {
  const Result<LoadedLevel> exported = load_level(Frozen{2} / "exported.zip");
  ASSERT_TRUE(exported) << exported.error().message;
  EXPECT_EQ(exported->id.hex(), "7ae0d56e6919fd6759ef92ee17cad4f1bb339ca5eb2938e0f908ff01a4358391");
  EXPECT_EQ(exported->level->editor.markers.at(0).name, "Drop");
}

TEST(SchemaConformance, FailsForAFieldThatIsMovedOrRetyped) {
  const ScratchFolder folder;
  const std::string before = folder.write("before.fbs", "table T { a: int; b: int; }");
  for (const char* changed : {"table T { b: int; a: int; }", "table T { a: int; b: long; }"}) {
    Process flatc{{"flatc", "--conform", before, folder.write("after.fbs", changed)}};
    EXPECT_NE(flatc.await_exit().status, 0) << changed;
  }
}

}  // namespace
}  // namespace tutti
