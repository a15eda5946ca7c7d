#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

class Simulate : public testing::Test {
 protected:
  Finished simulate(std::vector<std::string> arguments,
                    const std::string& fields = R"("length": 100)") {
    const std::string level = folder.write("level.json", R"({"tutti": 1, )" + fields + "}");
    arguments.insert(arguments.begin(), {"simulate", level});
    return run_program("tuttictl", arguments);
  }

  Finished run_script(const std::string& script) {
    return simulate({"--inputs", folder.write("moves.json", script), "--trace", "--json"});
  }

  ScratchFolder folder;
};

TEST_F(Simulate, TracesAScriptTickByTickAndThenGivesTheResult) {
  const Finished run =
      run_script(R"([{"tick": 30, "move": [-1, 0]}, {"tick": 40, "move": [1, 0], "dash": true},
                                      {"tick": 41}, {"tick": 60, "cursor": [2, 1]}])");
  ASSERT_EQ(run.status, 0) << run.err;
  std::vector<nlohmann::json> lines;
  std::istringstream out{run.out};
  for (std::string line; std::getline(out, line);) lines.push_back(nlohmann::json::parse(line));
  ASSERT_EQ(lines.size(), 101);
  EXPECT_EQ(lines[29].dump(), R"({"players":[{"hits":0,"position":[0.0,0.0]}],"tick":29})");
  EXPECT_EQ(lines[30]["players"][0]["position"][0], -0.25);
  EXPECT_NEAR(lines[48]["players"][0]["position"][0].get<double>(), -2.5 + 7.5, 1e-4);

  nlohmann::json result = lines.back();
  EXPECT_EQ(result["ticks"], 100);
  EXPECT_EQ(result["final_hash"].get<std::string>().size(), 16);
  EXPECT_EQ(result["players"][0]["dashes"], 1);
  EXPECT_EQ(result["players"][0]["lives"], 3);
  EXPECT_EQ(result["players"][0]["progress"], 1);
  EXPECT_NEAR(result["players"][0]["position"][1].get<double>(), 1, 1e-3);
}

TEST_F(Simulate, TheSeedIsTheOptionsElseTheLevelsElseOne) {
  const std::string seeded = R"("length": 10, "seed": 77)";
  EXPECT_THAT(simulate({"--bots", "1", "--seed", "5"}, seeded).out, HasSubstr("seed 5,"));
  EXPECT_THAT(simulate({"--bots", "1"}, seeded).out, HasSubstr("seed 77,"));
  EXPECT_THAT(simulate({"--bots", "1"}).out, HasSubstr("seed 1,"));
}

TEST_F(Simulate, TheSameCommandGivesTheSameMatch) {
  const Finished run = simulate({"--bots", "3", "--speed", "0.5", "--json"});
  EXPECT_THAT(run.out, HasSubstr(R"("ticks":200)"));
  EXPECT_EQ(simulate({"--bots", "3", "--speed", "0.5", "--json"}).out, run.out);
}

TEST_F(Simulate, CoopThatNobodyCanBeatEndsAtTheTimeLimit) {
  const Finished run = simulate(
      {"--bots", "1", "--style", "idle", "--mode", "coop", "--lives", "1", "--time-limit", "9"},
      R"("length": 100, "objects": [{"collider": "square"}])");
  EXPECT_THAT(run.out, HasSubstr("540 ticks"));
  EXPECT_THAT(run.err, HasSubstr("time limit"));
}

TEST_F(Simulate, ABrokenScriptOrLevelIsRefusedWithItsCause) {
  for (const auto& [script, cause] : std::vector<std::pair<std::string, std::string>>{
           {"[{", "moves.json:1"},
           {"{}", "a list"},
           {R"([{"tick": -1}])", "whole number"},
           {R"([{"tick": 1, "move": [1]}])", "two numbers"},
           {R"([{"tick": 1, "mvoe": [1, 0]}])", "mvoe"},
           {R"([{"tick": 1, "move": [1, 0], "cursor": [1, 0]}])", "not both"}}) {
    const Finished run = run_script(script);
    EXPECT_EQ(run.status, 1) << script;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
  EXPECT_EQ(simulate({"--bots", "1"}, R"("length": "long")").status, 1);
}

TEST_F(Simulate, WrongUsageOrAnUnreadablePathExitsWith2) {
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{},
                                             {"--bots", "0"},
                                             {"--bots", "1", "--lives", "17"},
                                             {"--bots", "1", "--mode", "duel"},
                                             {"--bots", "1", "--style", "dance"},
                                             {"--bots", "1", "--speed", "1.005"},
                                             {"--bots", "1", "--inputs", "moves.json"},
                                             {"--inputs", folder.path() / "absent.json"}}) {
    EXPECT_EQ(simulate(arguments).status, 2) << testing::PrintToString(arguments);
  }
}

TEST_F(Simulate, TakesAScriptForEachPlayerAndOneRescuesTheOther) {
  const std::string level =
      R"("length": 300, "objects": [{"collider": "square", "start": 60, "duration": 1}])";
  const std::string helper = folder.write(
      "helper.json",
      R"([{"tick": 20, "move": [1, 0]}, {"tick": 40}, {"tick": 100, "move": [-1, 0]}])");
  const auto fallen_in = [&](const std::string& mode) {
    const Finished run = simulate({"--inputs", folder.write("still.json", "[]"), "--inputs", helper,
                                   "--mode", mode, "--lives", "1", "--json"},
                                  level);
    EXPECT_EQ(run.status, 0) << run.err;
    return nlohmann::json::parse(run.out)["players"][0];
  };
  EXPECT_EQ(fallen_in("rescue")["progress"], 1);
  EXPECT_EQ(fallen_in("rescue")["hits"], 1);
  EXPECT_LT(fallen_in("coop")["progress"], 0.3);
}

TEST_F(Simulate, PractisesFromATimeWithinTheLevelAndThatReplayVerifiesUnranked) {
  const std::string replay = folder.path() / "practice.tuttireplay";
  const Finished run =
      simulate({"--bots", "1", "--from", "1.5", "--json", "--save-replay", replay});
  EXPECT_EQ(nlohmann::json::parse(run.out)["ticks"], 10);
  EXPECT_EQ(nlohmann::json::parse(run.out)["players"][0]["rank"], 0);
  EXPECT_EQ(
      run_program("tuttictl", {"verify", replay, "--level", folder.path() / "level.json"}).status,
      0);
  for (const char* outside : {"2", "-1", "nan"}) {
    const Finished refused = simulate({"--bots", "1", std::string{"--from="} + outside});
    EXPECT_EQ(refused.status, 2) << outside;
    EXPECT_THAT(refused.err, HasSubstr("--from"));
  }
}

}  // namespace
}  // namespace tutti
