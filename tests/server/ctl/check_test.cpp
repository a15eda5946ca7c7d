#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

constexpr std::string_view kTwicePlacedPrefab = R"({"tutti": 1, "fps": 30, "length": 75,
  "prefabs": {"pair": {"objects": [{}, {}]}}, "autor": "me",
  "objects": [{"prefab": "pair"}, {"prefab": "pair"}]})";

constexpr std::string_view kTwiceFaultyLevel = R"({"tutti": 1, "length": 60, "objects": [
  {"shape": "cirle"},
  {"parent": "nobody"}]})";

Finished check_text(std::string_view text, std::vector<std::string> flags = {}) {
  const ScratchFolder scratch;
  flags.insert(flags.begin(), {"check", scratch.write("waves.json", text).string()});
  return run_program("tuttictl", flags);
}

TEST(Check, AGoodLevelGivesItsIdExpandedObjectsSecondsAndWarnings) {
  const Finished run = check_text(kTwicePlacedPrefab, {"--json"});
  EXPECT_EQ(run.status, 0);
  const auto result = nlohmann::json::parse(run.out);
  EXPECT_EQ(result.at("ok"), true);
  EXPECT_EQ(result.at("objects"), 6);
  EXPECT_EQ(result.at("seconds"), 2.5);
  EXPECT_EQ(result.at("tick_cost_us"), 1);
  EXPECT_EQ(result.at("errors"), nlohmann::json::array());
  EXPECT_EQ(result.at("warnings").at(0).at("path"), "autor");
  const auto id = result.at("id").get<std::string>();
  EXPECT_EQ(check_text(kTwicePlacedPrefab).out, "ok: waves: 6 objects, 2.5 s, 1 warning\nid: " +
                                                    id + "\ncost: 1 µs a tick for each player\n");
}

TEST(Check, ABadLevelGivesEveryFaultWithItsPathAndLine) {
  const Finished run = check_text(kTwiceFaultyLevel, {"--json"});
  EXPECT_EQ(run.status, 1);
  const auto result = nlohmann::json::parse(run.out);
  EXPECT_EQ(result.at("ok"), false);
  ASSERT_EQ(result.at("errors").size(), 2);
  EXPECT_EQ(result.at("errors").at(1).at("path"), "objects[1].parent");
  EXPECT_EQ(result.at("errors").at(1).at("line"), 3);
}

TEST(Check, FaultsReadLikeACompilers) {
  const Finished run = check_text(kTwiceFaultyLevel);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("waves.json:2: error: objects[0].shape: unknown shape 'cirle'"));
  EXPECT_EQ(run.out, "refused: 2 errors, 0 warnings\n");
}

TEST(Check, AnUnreadablePathExitsWithTwo) {
  const ScratchFolder scratch;
  const Finished run = run_program("tuttictl", {"check", scratch.path() / "gone.json", "--json"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("gone.json"));
  EXPECT_EQ(nlohmann::json::parse(run.out).at("errors").size(), 1);
}

}  // namespace
}  // namespace tutti
