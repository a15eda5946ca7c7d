#include <gmock/gmock.h>

#include "shared/builtin/builtin.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/level_json/text/strict_text.hpp"
#include "shared/system/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/random_level.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

std::string whole_text_of(const std::filesystem::path& file) {
  return std::string{text_of(*read_file(file, kMaxLevelFileBytes))};
}

// Asks a validator that is not ours.
Finished validate_by_schema(const std::vector<std::string>& levels) {
  const ScratchFolder scratch;
  std::vector<std::string> command{"/usr/bin/python3", "-m", "jsonschema", "-F",
                                   "{error.json_path} "};
  for (const std::string& level : levels) {
    Diagnostics found;
    const std::string strict = make_strict(level, found).value().text;
    command.insert(command.end(),
                   {"-i", scratch.write(std::to_string(command.size()), strict).string()});
  }
  command.push_back(scratch.write("schema", run_program("tuttictl", {"schema"}).out).string());
  return Process{command}.await_exit();
}

// Each example of the manual, completed to a level where it is only a part of one.
std::vector<std::string> manual_examples() {
  constexpr std::string_view kFence = "```json\n";
  const std::string manual = whole_text_of(source_path("docs/levels.md"));
  std::vector<std::string> levels;
  for (std::size_t at = manual.find(kFence); at != std::string::npos;
       at = manual.find(kFence, at)) {
    at += kFence.size();
    std::string text = manual.substr(at, manual.find("```", at) - at);
    if (text.starts_with(R"({"form")")) text.insert(0, R"("objects": [{"shape": )").append("}]");
    if (!text.starts_with('{')) text.insert(0, R"({"tutti": 1, "length": 600, )").append("}");
    levels.push_back(text);
  }
  return levels;
}

TEST(New, WritesALevelWithoutWarningsThatFitsTheSchemaBesideIt) {
  const ScratchFolder scratch;
  const std::filesystem::path folder = scratch.path() / "größe 曲";
  ASSERT_EQ(run_program("tuttictl", {"new", folder.string()}).status, 0);
  EXPECT_THAT(run_program("tuttictl", {"check", folder.string()}).out,
              HasSubstr("ok: größe 曲: 12 objects, 16 s, 0 warnings"));
  EXPECT_EQ(whole_text_of(folder / "level.schema.json"),
            whole_text_of(source_path("docs/level.schema.json")));
  EXPECT_EQ(validate_by_schema({whole_text_of(folder / "level.json")}).status, 0);
}

TEST(New, NeverOverwritesOrHidesALevel) {
  for (const char* name : {"level.json", "Level.LSB", "level.schema.json"}) {
    const ScratchFolder scratch;
    const std::filesystem::path mine = scratch.write(name, "mine");
    const Finished run = run_program("tuttictl", {"new", scratch.path().string()});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("exists already"));
    EXPECT_EQ(whole_text_of(mine), "mine");
  }
}

TEST(Export, WritesAFileWithTheSameIdAndReplacesOneOnlyByForce) {
  const ScratchFolder scratch;
  const std::filesystem::path zip = scratch.write("level.zip", "mine");
  const Finished refused = run_program("tuttictl", {"export", "maestro", "--out", zip});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--force"));
  EXPECT_EQ(whole_text_of(zip), "mine");

  ASSERT_EQ(run_program("tuttictl", {"export", "maestro", "--out", zip, "--force"}).status, 0);
  EXPECT_EQ(run_program("tuttictl", {"check", zip}).out,
            run_program("tuttictl", {"check", "maestro"}).out);
}

TEST(LevelSchema, AcceptsTheManualsExamplesAndWhatWeWrite) {
  std::vector<std::string> levels = manual_examples();
  ASSERT_GE(levels.size(), 4U);
  for (std::uint64_t seed = 1; seed <= 6; ++seed)
    levels.push_back(write_level_json(random_level(seed)));
  const Finished run = validate_by_schema(levels);
  EXPECT_EQ(run.status, 0) << run.err;
}

TEST(LevelSchema, RefusesAMisspelledEase) {
  const Finished run = validate_by_schema(
      {R"({"tutti": 1, "length": 6, "objects": [{"rotation": [{"frame": 0, "value": 1, "ease": "Quadd"}]}]})"});
  EXPECT_THAT(run.err, HasSubstr("$.objects[0].rotation"));
}

TEST(CheckTraps, ATrapHasItsFileLineAndPathAndIsNoFailure) {
  const ScratchFolder scratch;
  scratch.write("level.json",
                R"({"tutti": 1, "length": 60, "objects": [{"collider": "square", "size": [
    {"frame": 9, "value": [2, 2], "ease": "OutBack"},
    {"frame": 0, "value": [1, 1]}]}]})");
  const Finished run = run_program("tuttictl", {"check", scratch.path().string()});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err,
              HasSubstr("level.json:2: warning: objects[0].size[0].ease: OutBack overshoots"));
}

TEST(CheckTraps, TheBuiltInLevelsHaveNone) {
  for (const std::string& name : builtin_level_names()) {
    EXPECT_EQ(run_program("tuttictl", {"check", name}).err, "") << name;
  }
}

}  // namespace
}  // namespace tutti
