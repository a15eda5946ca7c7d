#include <gmock/gmock.h>

#include "shared/level/level_id.hpp"
#include "shared/level_io/load.hpp"
#include "shared/level_json/level_json.hpp"
#include "tests/support/random_level.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string level_text(const std::string& fields) {
  return R"({"tutti": 1, "length": 600, )" + fields + "}";
}

std::string object_fields(const std::string& fields) { return R"("objects": [{)" + fields + "}]"; }

// "3 objects[0].start: expected ..."
std::vector<std::string> lines_of(const std::vector<Diagnostic>& list) {
  std::vector<std::string> lines;
  lines.reserve(list.size());
  for (const Diagnostic& entry : list) {
    lines.push_back(std::to_string(entry.line) + " " + entry.path + ": " + entry.message);
  }
  return lines;
}

Diagnostics findings_in(const std::string& text) {
  Diagnostics found;
  const bool loaded = static_cast<bool>(parse_level(text, found));
  EXPECT_EQ(loaded, found.errors.empty());
  return found;
}

Level clean_level(const std::string& text) {
  Diagnostics found;
  const Result<LoadedLevel> loaded = parse_level(text, found);
  EXPECT_THAT(lines_of(found.errors), IsEmpty()) << text;
  EXPECT_THAT(lines_of(found.warnings), IsEmpty()) << text;
  return loaded ? *loaded->level : Level{};
}

Level level_having(const std::string& fields) { return clean_level(level_text(fields)); }
Object object_having(const std::string& fields) {
  return level_having(object_fields(fields)).objects.at(0);
}

TEST(ReadLevel, ReadsTheHeadingAndAnAnimatedObject) {
  const Level level = clean_level(R"({
    "$schema": "level.schema.json", "tutti": 1, "name": "Comet", "fps": 30, "length": 90.5,
    "seed": 7, "themes": {"dusk": ["#000000", "#ff000080"]}, "theme": "dusk",
    "objects": [{"id": "head", "start": 10, "duration": 20, "layer": -2, "collider": "circle",
                 "color": {"theme": 1},
                 "position": [{"frame": 12.5, "value": [3, 4], "ease": "OutQuad"},
                              {"frame": 0, "value": {"rect": [[-1, -2], [1, 2]], "step": 0.5}}]}]})");

  const Object head{
      .id = "head",
      .start = frames(10),
      .duration = frames(20),
      .layer = -2,
      .collider = CatalogueShape{.form = ShapeForm::circle},
      .position = {{.value = RandomRect{{-1, -2}, {1, 2}, 0.5F}},
                   {frames(12.5), Vec2{3, 4}, {EaseKind::out_quad}}},
      .color = {{.value = {.colors = {ThemeColor{1}}}}},
  };
  const Level expected{.name = "Comet",
                       .fps = 30,
                       .length = frames(90.5),
                       .seed = {7},
                       .themes = {{"dusk", {kBlack, {1, 0, 0, 128.0F / 255}}}},
                       .theme = {{.value = "dusk"}},
                       .objects = {head}};
  EXPECT_EQ(level, expected);
}

TEST(ReadLevel, ReadsEveryKindOfRandomValue) {
  const Object object = object_having(R"(
    "rotation": {"min": 1, "max": 2, "step": 3}, "position": {"circle": [1, 2], "radius": 3},
    "scale": {"from": [1, 2], "to": [3, 4], "step": 5}, "size": {"either": [[1, 2], [3, 4]]},
    "color": {"horizontal": [{"min": "#000", "max": "#fff"}, {"from": "#fff", "to": "#000"}]})");
  EXPECT_EQ(object.rotation.at(0).value, NumberValue(RandomNumber{1, 2, 3}));
  EXPECT_EQ(object.position.at(0).value, VectorValue(RandomDisc{{1, 2}, 3}));
  EXPECT_EQ(object.scale.at(0).value, VectorValue(RandomLine{{1, 2}, {3, 4}, 5}));
  EXPECT_EQ(object.size.at(0).value, VectorValue(Either<Vec2>{{1, 2}, {3, 4}}));
  const Paint paint{PaintLayout::horizontal,
                    {RandomChannels{kBlack, kWhite}, RandomBlend{kWhite, kBlack}}};
  EXPECT_EQ(object.color.at(0).value, paint);
}

TEST(ReadLevel, ReadsATextAndItsTracks) {
  const Object object = object_having(R"(
    "text": "Go", "font": "Serif", "align": "top right", "wrap": false, "mask": "01",
    "font_size": {"auto": [1, 3]}, "fill": [{"frame": 0, "value": 0.5, "direction": "to_center"}],
    "appearing": {"value": 0.25, "mode": "backward"})");
  EXPECT_EQ(object.text,
            (Text{"Go", "Serif", "01", HorizontalAlign::right, VerticalAlign::top, false}));
  EXPECT_EQ(object.font_size.at(0).value, (FontSize{.max = 3.0F, .min = 1.0F, .automatic = true}));
  EXPECT_EQ(object.fill.at(0).value, (Fill{0.5F, FillDirection::to_center}));
  EXPECT_EQ(object.appearing.at(0).value, (Appearing{0.25F, AppearingMode::backward}));
}

TEST(ReadLevel, AParameterLeftOutOfAnEffectKeepsItsDefault) {
  PostValue expected = default_value(PostEffect::bloom);
  expected.parameters[1] = NumberValue{0.25F};
  EXPECT_EQ(level_having(R"("post": {"bloom": {"scatter": 0.25}})").post[0].at(0).value, expected);
}

TEST(ReadLevel, ALevelsOwnShapeWinsOverTheCataloguesAndBothCanBeWrittenBack) {
  const Level level = level_having(R"(
    "shapes": {"hexagon": {"vertices": [[0, 0], [0.5, 0], [0, 0.5]], "triangles": [0, 1, 2]},
               "circle": {"vertices": [], "triangles": []}},
    "objects": [{"shape": "hexagon", "collider": {"form": "circle"}}])");
  EXPECT_EQ(level.objects.at(0).shape, Shape{CustomShape{"hexagon"}});
  EXPECT_EQ(level.objects.at(0).collider, Shape{CatalogueShape{.form = ShapeForm::circle}});
  EXPECT_EQ(clean_level(write_level_json(level)), level);
}

TEST(ReadLevel, SpellingsOfOneObjectGiveOneModel) {
  const std::vector<std::vector<std::string>> groups{
      {R"("position": [1, 2])", R"("position": {"x": "1", "y": 2.0})",
       R"("position": [{"frame": 0, "value": [1, 2], "ease": "linear"}])"},
      {R"("color": "#FF0000")", R"("color": "#ff0000ff")", R"("color": "#f00")",
       R"("color": [1, 0, 0])", R"("color": [1, 0, 0, 1])"},
      {R"("shape": "hexagon")", R"("shape": "6-gon")", R"("shape": {"form": "Hexagon"})",
       R"("shape": {"form": "polygon", "sides": 6, "sector": 1, "inverted": false})"},
      {R"("shape": "right_triangle")", R"("shape": "RightTriangle")"},
      {R"("text": "a", "align": "bottom left")", R"("text": "a", "align": ["Left", "bottom"])"},
      {R"("uv": {"offset": [1, 0]})", R"("uv": [{"frame": 0, "offset": [1, 0]}])"},
      {R"("id": "7", "active": false)", R"("id": 7, "active": "False")"},
  };
  for (const std::vector<std::string>& spellings : groups) {
    EXPECT_NE(object_having(spellings[0]), Object{});
    for (const std::string& spelling : spellings) {
      EXPECT_EQ(object_having(spelling), object_having(spellings[0])) << spelling;
    }
  }
}

TEST(ReadLevel, SpellingsOfOneLevelGiveOneModel) {
  const std::pair<std::string, std::string> pairs[] = {
      {R"("shapes": {"s": {"vertices": [[0, 0], [0.5, 0], [0, 0.5]], "triangles": [0, 1, 2]}})",
       R"("shapes": {"s": {"vertices": [[0, 0], [0.5, 0], [0, 0.5]], "triangles": [[0, 1, 2]]}})"},
      {R"("post": {"bloom": [{"frame": 5, "value": {"intensity": 2}}]})",
       R"("post": {"bloom": [{"frame": 5, "intensity": 2}]})"},
      {R"("screen_limit": [4, 3])", R"("screen_limit": {"min": [4, 3], "max": [4, 3]})"},
      {R"("checkpoints": [{"frame": 1}, {"frame": 2}])",
       R"("checkpoints": [{"frame": 2}, {"frame": 1}])"},
  };
  for (const auto& [one, other] : pairs) EXPECT_EQ(level_having(one), level_having(other)) << other;
}

TEST(ReadLevel, ADefaultWrittenOutIsTheSameAsOneLeftOut) {
  EXPECT_EQ(level_id(level_having(R"(
    "fps": 60, "seed": 0, "hierarchy": "rigid", "music": null, "themes": {}, "checkpoints": [],
    "background": "#000000", "screen_limit": [16, 9], "post": {"bloom": "off", "vignette": []},
    "camera": {"position": [0, 0], "rotation": 0, "zoom": 10, "pivot": [0.5, 0.5], "shake": "none"},
    "player": {"size": 1, "speed": 1, "visible": true, "control": true, "collision": true},
    "objects": [{"start": 0, "layer": 0, "salt": 0, "active": true, "shape": "square",
                 "collider": "none", "position": [0, 0], "rotation": 0, "scale": [1, 1],
                 "size": [1, 1], "anchor_min": [0.5, 0.5], "anchor_max": [0.5, 0.5],
                 "pivot": [0.5, 0.5], "color": "#ffffff", "uv": {"tiling": [1, 1]},
                 "font_size": 1, "fill": 1, "appearing": 0, "inherit": {"scale": true},
                 "duration": 600}])")),
            level_id(level_having(object_fields(""))));
}

TEST(ReadLevel, ReportsFaultsOfTheFileAndOfTheModelTogetherInLineOrder) {
  const Diagnostics found = findings_in(R"({"tutti": 1, "length": 60, "objects": [
    {"id": "ball", "colour": "#fff", "shape": "cirle"},
    {"parent": "bal"},
    {"position": [{"frame": 0, "value": [0, 0], "ease": "OutQuadd"},
                  {"frame": 5, "value": [0]}]}]})");
  EXPECT_THAT(
      lines_of(found.errors),
      ElementsAre("2 objects[0].shape: unknown shape 'cirle'; did you mean 'circle'?",
                  "3 objects[1].parent: unknown parent 'bal'; did you mean 'ball'?",
                  "4 objects[2].position[0].ease: unknown ease 'OutQuadd'; did you mean 'OutQuad'?",
                  "5 objects[2].position[1].value: expected a vector, [x, y], not a list of 1"));
  EXPECT_THAT(lines_of(found.warnings),
              ElementsAre("2 objects[0].colour: unknown field 'colour'; did you mean 'color'?"));
}

TEST(ReadLevel, AFaultInAKeyIsShownWhereTheFileHasItAndNotWhereSortingPutIt) {
  const Diagnostics found = findings_in(level_text(object_fields(R"("text": "a", "fill": [
    {"frame": 9, "value": 2},
    {"frame": 0, "value": 0}])")));
  EXPECT_THAT(lines_of(found.errors), ElementsAre(HasSubstr("2 objects[0].fill[0]: fill must")));
}

TEST(ReadLevel, OneFaultGivesOneErrorThatNamesIt) {
  const std::pair<std::string, std::string> faults[] = {
      {"[]", "expected an object"},
      {R"({"length": 5})", "'tutti' is missing"},
      {R"({"tutti": 0, "length": 5})", "format version"},
      {R"({"tutti": 1})", "'length' is missing"},
      {R"({"tutti": 1, "length": 1e300})", "limit"},
      {level_text(R"("seed": 2147483648)"), "from 0 to 2147483647"},
      {level_text(R"("fps": 59.9)"), "whole number"},
      {level_text(R"("hierarchy": "afine")"), "did you mean 'affine'?"},
      {level_text(R"("theme": [{"frame": 0, "value": []}])"), "text in quotes"},
      {level_text(R"("music": {"bpm": 120})"), "'file' is missing"},
      {level_text(R"("objects": {})"), "a list"},
      {level_text(R"("objects": [3])"), "an object"},
      {level_text(object_fields(R"("rotation": "NaN")")), "finite"},
      {level_text(object_fields(R"("rotation": 1e39)")), "finite"},
      {level_text(object_fields(R"("rotation": [{"value": 1}])")), "'frame' is missing"},
      {level_text(object_fields(R"("rotation": [{"frame": 1}])")), "'value' is missing"},
      {level_text(object_fields(R"("rotation": [{"frame":1,"value":1}, {"frame":1,"value":2}])")),
       "two keys"},
      {level_text(object_fields(R"("color": "#12345")")), "colour"},
      {level_text(object_fields(R"("color": {"vertcal": ["#000", "#fff"]})")), "'vertical'?"},
      {level_text(object_fields(R"("position": {"rct": []})")), "'rect'?"},
      {level_text(object_fields(R"("position": {"circle": [0, 0], "radius": -1})")),
       "objects[0].position: a radius"},
      {level_text(object_fields(R"("text": "a", "align": "up")")), "top"},
  };
  for (const auto& [text, cause] : faults) {
    EXPECT_THAT(lines_of(findings_in(text).errors), ElementsAre(HasSubstr(cause))) << text;
  }
}

TEST(ReadLevel, ANewerFormatIsUnsupportedRatherThanFaulty) {
  Diagnostics found;
  const Result<LoadedLevel> loaded = parse_level(R"({"tutti": 3, "objects": 5})", found);
  ASSERT_FALSE(loaded);
  EXPECT_EQ(loaded.error().kind, ErrorKind::unsupported);
  EXPECT_THAT(lines_of(found.errors), ElementsAre(HasSubstr("newer")));
}

TEST(ReadLevel, FaultsBeyondTheFirstHundredsAreOnlyCounted) {
  std::string objects;
  for (int i = 0; i < 500; ++i) objects += R"({"start": "soon", "odd": 1},)";
  const Diagnostics found = findings_in(level_text("\"objects\": [" + objects + "]"));
  EXPECT_EQ(found.errors.size(), Diagnostics::kMaxOfEach);
  EXPECT_EQ(found.errors.size() + found.warnings.size() + found.left_out, 1000);
}

TEST(ReadLevel, RefusesTooManyObjects) {
  std::string objects;
  for (int i = 0; i <= 1'000'000; ++i) objects += "{},";
  EXPECT_THAT(lines_of(findings_in(level_text("\"objects\": [" + objects + "]")).errors),
              ElementsAre(HasSubstr("more than 1000000 objects")));
}

TEST(WriteLevel, LeavesDefaultsOutAndGivesLongListsALineForEachEntry) {
  const Level level = level_having(object_fields(R"(
    "id": "a\"\n\u0001", "layer": 0, "color": [1, 0, 0], "rotation": [
    {"frame": 0.1, "value": 0.1}, {"frame": 30, "value": 2, "ease": "in-back"},
    {"frame": 60, "value": -0.0}])"));
  EXPECT_EQ(write_level_json(level), R"({
  "tutti": 1,
  "length": 600,
  "objects": [
    {
      "id": "a\"\n\u0001",
      "rotation": [
        {"frame": 0.1, "value": 0.1},
        {"frame": 30, "value": 2, "ease": "InBack"},
        {"frame": 60, "value": 0}
      ],
      "color": "#ff0000"
    }
  ]
}
)");
}

TEST(WriteLevel, RandomLevelsReadBackWithTheSameId) {
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    const Level level = random_level(seed);
    Diagnostics found;
    const Result<LoadedLevel> loaded = parse_level(write_level_json(level), found);
    ASSERT_TRUE(loaded) << "seed " << seed << ": " << loaded.error().message;
    ASSERT_EQ(loaded->id, level_id(level)) << "seed " << seed;
  }
}

TEST(WriteLevel, AwkwardNumbersReadBackExactly) {
  Level level = level_having(object_fields(""));
  level.length = frames(863'999) + LevelTime{1};
  level.objects[0].start = LevelTime{-1};
  level.objects[0].position = {{.value = Vec2{7.038531e-26F, std::numeric_limits<float>::max()}}};
  level.background = {{.value = Color{0.3F, 1e-9F, 1, 0.35F}}};
  EXPECT_EQ(clean_level(write_level_json(level)), level);
}

TEST(ReadLevel, TakesTintAndCentreInPostEffects) {
  EXPECT_EQ(clean_level(level_text(
                R"("post": {"bloom": {"tint": "#00ff00"}, "vignette": {"centre": [0, 1]}})")),
            clean_level(level_text(
                R"("post": {"bloom": {"color": "#00ff00"}, "vignette": {"center": [0, 1]}})")));
}

TEST(ReadLevel, FollowsIdsIntoCopiesOfPrefabs) {
  const auto faults = [](const std::string& objects) {
    return lines_of(
        findings_in(
            level_text(
                R"("prefabs": {"p": {"objects": [{"id": "b"}]}}, "objects": [{"id": "x/y", "prefab": "p"}, )" +
                objects + "]"))
            .errors);
  };
  EXPECT_THAT(faults(R"({"parent": "x/y/b"})"), IsEmpty());
  EXPECT_THAT(faults(R"({"id": "x/y/b"})"),
              ElementsAre(HasSubstr("objects[1].id: duplicate id 'x/y/b'")));
  EXPECT_THAT(faults(R"({"parent": "x/y/bb"}, {"parent": "x/y/cc"})"),
              ElementsAre(HasSubstr("objects[1].parent: unknown parent"),
                          HasSubstr("objects[2].parent: unknown parent")));
}

}  // namespace
}  // namespace tutti
