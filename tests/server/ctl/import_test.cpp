#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "shared/level_io/load.hpp"
#include "tests/support/process.hpp"

namespace tutti {
namespace {

constexpr std::string_view kLevelWithTriggers =
    R"({"objects": [{"ak_t": 3, "ak_o": 2}], "triggers": [{}, {}]})";
constexpr std::string_view kHeroLevel =
    R"({"g": 1, "v": {"game": {"g": 1, "v": {"objs": [[1, {"id": 1, "sp": [1, 9]}]]}}}})";

void expect_same_id_after_import(const std::filesystem::path& source) {
  const ScratchFolder out;
  const Finished run = run_program("tuttictl", {"import", source, "--out", out.path()});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(load_level(out.path())->id, load_level(source)->id);
}

TEST(Import, EveryFormatReadsBackWithItsId) {
  const ScratchFolder scratch;
  scratch.write("art/a.png", "pixels");
  expect_same_id_after_import(scratch.write("a.vgd", kLevelWithTriggers));
  expect_same_id_after_import(scratch.write("b.json", kHeroLevel));
  expect_same_id_after_import(scratch.write(
      "c.json", R"({"tutti": 1, "length": 9, "objects": [{"texture": "art/a.png"}]})"));
}

TEST(Import, RealLegacyLevelsReadBackWithTheirIds) {
  const std::optional<std::filesystem::path> levels = outside_data("levels");
  if (!levels) GTEST_SKIP() << "the sample levels are not beside the checkout";
  expect_same_id_after_import(*levels / "flurry");
  expect_same_id_after_import(*levels / "logo");
}

TEST(Import, ListsWhatWasLostByKindWithACount) {
  const ScratchFolder scratch;
  const Finished run =
      run_program("tuttictl", {"import", scratch.write("a.vgd", kLevelWithTriggers), "--out",
                               scratch.path() / "out", "--json"});
  const auto lost = nlohmann::json::parse(run.out).at("lost");
  ASSERT_EQ(lost.size(), 1);
  EXPECT_THAT(lost[0].at("kind").get<std::string>(), testing::HasSubstr("triggers"));
  EXPECT_EQ(lost[0].at("count"), 2);
}

TEST(Import, ReplacesAnotherFileOnlyWhenForcedAndTheSourceNever) {
  const ScratchFolder scratch;
  const std::filesystem::path source = scratch.write("in/level.json", kHeroLevel).parent_path();
  const std::filesystem::path other = scratch.write("out/level.json", "mine");
  const std::string out = other.parent_path();

  EXPECT_EQ(run_program("tuttictl", {"import", source, "--out", out}).status, 2);
  EXPECT_EQ(std::filesystem::file_size(other), 4);
  EXPECT_EQ(run_program("tuttictl", {"import", source, "--out", out, "--force"}).status, 0);
  EXPECT_EQ(run_program("tuttictl", {"import", source, "--out", out}).status, 0);

  EXPECT_EQ(run_program("tuttictl", {"import", source, "--out", source, "--force"}).status, 2);
  EXPECT_EQ(std::filesystem::file_size(source / "level.json"), kHeroLevel.size());
}

}  // namespace
}  // namespace tutti
