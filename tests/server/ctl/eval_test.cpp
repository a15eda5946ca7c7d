#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace tutti {
namespace {

// `fields` are those of a level of 600 frames, without the braces.
Finished run_eval_on(const std::string& fields, std::vector<std::string> arguments) {
  const ScratchFolder folder;
  const auto file = folder.write("level.json", R"({"tutti": 1, "length": 600, )" + fields + "}");
  arguments.insert(arguments.begin(), {"eval", file.string()});
  return run_program("tuttictl", arguments);
}

std::vector<nlohmann::json> eval_lines(const std::string& fields,
                                       const std::vector<std::string>& arguments) {
  const Finished run = run_eval_on(fields, arguments);
  EXPECT_EQ(run.status, 0) << run.err;
  std::istringstream out{run.out};
  std::vector<nlohmann::json> lines;
  for (std::string line; std::getline(out, line);) lines.push_back(nlohmann::json::parse(line));
  return lines;
}

TEST(Eval, PrintsOneLineForEachTimeInTheOrderGiven) {
  auto lines = eval_lines(R"("fps": 30, "background": "#ff0000", "objects": [{"id": "ball",
      "start": 30, "collider": "circle", "color": {"vertical": ["#000000", "#0000ff"]},
      "position": [{"frame": 0, "value": [0, 0]}, {"frame": 30, "value": [2, 0]}]}])",
                          {"--time", "1.5,0,1.5"});
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0].dump(), lines[2].dump());
  EXPECT_EQ(lines[1]["objects"].dump(), "[]");
  EXPECT_EQ(lines[0]["time"].dump(), "1.5");
  EXPECT_THAT(lines[0]["scene_hash"].get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
  EXPECT_EQ(lines[0]["camera"]["zoom"].dump(), "10");
  EXPECT_EQ(lines[0]["background"].dump(), "[1,0,0]");
  EXPECT_EQ(lines[0]["player"].dump(),
            R"({"collision":true,"control":true,"size":1,"speed":1,"visible":true})");
  EXPECT_EQ(lines[0]["objects"].dump(),
            R"([{"colors":[[0,0,0,1],[0,0,0,1],[0,0,1,1],[0,0,1,1]],)"
            R"("corners":[[0.5,-0.5],[1.5,-0.5],[0.5,0.5],[1.5,0.5]],"drawn":true,"hurts":true,)"
            R"("id":"ball","layer":0,"uv":{"offset":[0,0],"tiling":[1,1]}}])");
}

TEST(Eval, ListsObjectsInFileOrderWithSummedLayers) {
  auto lines = eval_lines(R"("prefabs": {"p": {"objects": [{"id": "in", "layer": 2}]}},
      "objects": [{"id": "out", "prefab": "p", "layer": 3}, {"id": "brief", "duration": 1}])",
                          {"--time", "0"});
  std::string listed;
  for (auto& object : lines.at(0)["objects"])
    listed += object["id"].dump() + object["layer"].dump();
  EXPECT_EQ(listed, R"("out"3"out/in"5"brief"0)");
}

TEST(Eval, GivesWhatIsDrawnOfATextWhateverItHolds) {
  auto lines =
      eval_lines(R"("objects": [{"text": "\"\\\n\u00e9....", "fill": 0.5}])", {"--time", "0"});
  EXPECT_EQ(lines.at(0)["objects"][0]["text"].get<std::string>(), "\"\\\n\u00e9");
}

TEST(Eval, GivesTheRestOfTheModelToo) {
  auto lines = eval_lines(R"("screen_limit": "none", "post": {"white_balance": {"tint": 5}},
      "themes": {"a": ["#00ff00"]}, "theme": "a",
      "objects": [{"color": {"radial": ["#fff", "#000"], "length": 2}}])",
                          {"--time", "0"});
  EXPECT_EQ(lines.at(0)["screen_limit"].dump(), R"("none")");
  EXPECT_EQ(lines[0]["post"].dump(), R"({"white_balance":{"temperature":0,"tint":5}})");
  EXPECT_EQ(lines[0]["theme"][0].dump(), "[0,1,0,1]");
  EXPECT_EQ(lines[0]["objects"][0]["gradient"].dump(), R"({"kind":"radial","length":2})");
}

TEST(Eval, ANumberIsTheShortestTextThatGivesItsFloatBack) {
  const Finished run = run_eval_on(R"("camera": {"position": [0.1, -0.0]})", {"--time", "0.1"});
  EXPECT_THAT(run.out, testing::StartsWith(R"({"time": 0.1, )"));
  EXPECT_THAT(run.out, testing::HasSubstr(R"("position": [0.1, 0])"));
}

TEST(Eval, TheSeedIsTheOneGivenElseTheLevelsElseOne) {
  const std::string random = R"("camera": {"zoom": {"min": 1, "max": 9}})";
  const std::string seeded = random + R"(, "seed": 5)";
  const std::string with_five = run_eval_on(random, {"--time", "0", "--seed", "5"}).out;
  const std::string with_one = run_eval_on(seeded, {"--time", "0", "--seed", "1"}).out;
  EXPECT_NE(nlohmann::json::parse(with_five)["camera"].dump(),
            nlohmann::json::parse(with_one)["camera"].dump());
  EXPECT_EQ(run_eval_on(seeded, {"--time", "0"}).out, with_five);
  EXPECT_EQ(run_eval_on(random, {"--time", "0"}).out, with_one);
}

TEST(Eval, KeysMayBeFractionalAndOutOfOrderAndAParentListedLater) {
  auto lines = eval_lines(R"("fps": 1, "objects": [{"parent": "late", "size": [0, 0]},
      {"id": "late", "start": 2, "position": [{"frame": 1.5, "value": [4, 0]},
                                              {"frame": 0.5, "value": [0, 0]}]}])",
                          {"--time", "1,3"});
  EXPECT_EQ(lines.at(0)["objects"].dump(), "[]");
  EXPECT_EQ(lines.at(1)["objects"][0]["corners"][0].dump(), "[2,0]");
}

TEST(Eval, ObjectsWithTheSameLayerStartAndSaltRollAlike) {
  const std::string random = R"({"position": {"circle": [0, 0], "radius": 4})";
  auto lines = eval_lines(R"("objects": [)" + random + "}, " + random + R"(, "id": "twin"}, )" +
                              random + R"(, "salt": 1}])",
                          {"--time", "0"});
  auto& objects = lines.at(0)["objects"];
  EXPECT_EQ(objects[0]["corners"].dump(), objects[1]["corners"].dump());
  EXPECT_NE(objects[0]["corners"].dump(), objects[2]["corners"].dump());
}

TEST(Eval, ADefaultWrittenOutGivesTheSameScene) {
  const auto spelled = eval_lines(R"("background": "#000000", "screen_limit": [16, 9],
      "camera": {"position": [0, 0], "rotation": 0, "zoom": 10, "pivot": [0.5, 0.5], "shake": "none"},
      "player": {"size": 1, "speed": 1, "visible": true, "control": true, "collision": true},
      "post": {"bloom": "off"}, "objects": [{"text": "a", "duration": 600, "position": [0, 0],
        "rotation": 0, "scale": [1, 1], "size": [1, 1], "anchor_min": [0.5, 0.5], "uv": {},
        "anchor_max": [0.5, 0.5], "pivot": [0.5, 0.5], "color": "#ffffff", "font_size": 1,
        "fill": 1, "appearing": 0}])",
                                  {"--time", "1"});
  EXPECT_EQ(spelled.at(0).dump(),
            eval_lines(R"("objects": [{"text": "a"}])", {"--time", "1"}).at(0).dump());
}

TEST(Eval, ABadTimeIsWrongUsage) {
  for (const char* time : {"soon", "1,", "1,,2", "nan", "1e300", "1s"}) {
    const Finished run = run_eval_on(R"("objects": [])", {"--time", time});
    EXPECT_EQ(run.status, 2) << time;
    EXPECT_EQ(run.out, "") << time;
    EXPECT_THAT(run.err, testing::HasSubstr("--time")) << time;
  }
  EXPECT_EQ(run_eval_on(R"("objects": [])", {}).status, 2);
}

TEST(Eval, GivesTheColoursThatAnAngledOrRadialGradientHasAtTheCorners) {
  const auto objects = eval_lines(R"("objects": [{"color": {"radial": ["#ff0000", "#0000ff"]}},
      {"color": {"angled": ["#ff0000", "#0000ff"], "angle": 1.5708, "length": 0.5}}])",
                                  {"--time", "0"})
                           .at(0)["objects"];
  EXPECT_EQ(objects[0]["colors"],
            nlohmann::json::parse("[[0,0,1,1], [0,0,1,1], [0,0,1,1], [0,0,1,1]]"));
  EXPECT_EQ(objects[1]["colors"],
            nlohmann::json::parse("[[1,0,0,1], [1,0,0,1], [0,0,1,1], [0,0,1,1]]"));
}

TEST(Eval, WarnsOnStandardErrorOfWhatItIgnores) {
  const Finished run = run_eval_on(R"("objects": [{"positon": [1, 2]}])", {"--time", "0"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, testing::HasSubstr("did you mean 'position'?"));
}

TEST(Eval, ABrokenLevelIsRefusedAndAMissingOneUnreadable) {
  const Finished broken = run_eval_on(R"("objects": [{"parent": "ghost"}])", {"--time", "0"});
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.err, testing::HasSubstr("ghost"));
  EXPECT_EQ(run_program("tuttictl", {"eval", "no-such-level", "--time", "0"}).status, 2);
}

}  // namespace
}  // namespace tutti
