#include <fmt/format.h>
#include <gmock/gmock.h>

#include "shared/level_io/load.hpp"
#include "shared/level_json/level_json.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

// Each part is the members of what its envelope holds.
struct HeroParts {
  std::string objects;
  std::string game;
  std::string resources;
  std::string audio;
};

class BulletHero : public testing::Test {
 protected:
  Result<LoadedLevel> load(const HeroParts& parts) {
    const auto envelope = [](const std::string& members) {
      return R"({"g": 1, "v": {)" + members + "}}";
    };
    const std::string body =
        fmt::format(R"("settings": {}, "game": {}, "resources": {}, "audio": {})",
                    envelope(R"("fps": 30, "fdur": 300, "seed": 7)"),
                    envelope(R"("objs": [)" + parts.objects + "]," + parts.game),
                    envelope(parts.resources), envelope(parts.audio));
    return load_level(scratch_.write("level.json", envelope(body)), found_);
  }

  // Whatever is imported must also keep its id in our own format.
  Level import(const HeroParts& parts) {
    const Result<LoadedLevel> loaded = load(parts);
    if (!loaded) throw std::runtime_error{loaded.error().message};
    const auto again = load_level(scratch_.write("ours.json", write_level_json(*loaded->level)));
    EXPECT_TRUE(again && again->id == loaded->id);
    return *loaded->level;
  }

  [[nodiscard]] std::vector<std::string> warnings() const {
    std::vector<std::string> messages;
    messages.reserve(found_.warnings.size());
    for (const Diagnostic& warning : found_.warnings) messages.push_back(warning.message);
    return messages;
  }

  ScratchFolder scratch_;
  Diagnostics found_;
};

TEST_F(BulletHero, FramesCountFromOneAndAShapeWithoutASizeHasNoArea) {
  const Level level = import({R"([1, {"id": 4, "pid": -1, "sp": [61, 121], "l": 3,
    "cid": "00000000-0000-0000-0000-000000116123",
    "pos": [{"f": 121, "e": 6, "v": [0, {"x": 10}]}, {"f": 1, "v": [0, {"x": -10}]}]}])"});
  EXPECT_EQ(level.fps, 30);
  EXPECT_EQ(level.length, frames(300));
  const Object expected{
      .id = "4",
      .parent = "@camera",
      .start = frames(60),
      .duration = frames(121),
      .layer = 3,
      .collider = CatalogueShape{ShapeForm::polygon, 6, 0.25F, 0.25F, 0.125F, true},
      .position = {{frames(0), Vec2{-10, 0}}, {frames(120), Vec2{10, 0}, {EaseKind::out_quad}}},
      .size = {{.value = Vec2{}}}};
  EXPECT_EQ(level.objects.at(0), expected);
  EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(BulletHero, AnchoredEdgesMoveOntoTheParentsButKeysStay) {
  const Level level = import({R"([0, {"id": 1, "sp": [11, 100]}],
    [0, {"id": 2, "pid": 1, "sp": [-31, -5], "rot": [{"f": 1, "v": [0, {"v": 2}]}, {"f": 3}]}])"});
  const Object& child = level.objects.at(1);
  EXPECT_EQ(child.start, frames(10));
  EXPECT_EQ(child.duration, frames(100));
  EXPECT_EQ(child.rotation.at(0).time, frames(20));
}

TEST_F(BulletHero, KeepsRandomValuesAndGradients) {
  const Level level = import({R"([1, {"id": 1,
    "rot": [{"f": 1, "v": [2, {"min": 1, "max": 5, "step": 2}]}],
    "pos": [{"f": 1, "v": [2, {"minx": -2, "maxx": 4, "maxy": 6, "step": 2}]},
            {"f": 2, "v": [3, {"x": 1, "rad": 2}]}, {"f": 3, "v": [4, {"minx": 3, "maxy": 1}]}],
    "clr": [[1, {"f": 1, "clrl": [1, {"tidx": 17}], "clrr": [3, {"minr": 0, "maxa": 0.5}]}]]}])"});
  const Object& object = level.objects.at(0);
  EXPECT_EQ(object.position.at(0).value, (VectorValue{RandomRect{{-2, 0}, {4, 6}, 2}}));
  EXPECT_EQ(object.position.at(1).value, (VectorValue{RandomDisc{{1, 0}, 2}}));
  EXPECT_EQ(object.position.at(2).value, (VectorValue{RandomLine{{3, 0}, {0, 1}}}));
  const Paint paint{PaintLayout::horizontal,
                    {ThemeColor{17}, RandomBlend{{0, 1, 1, 1}, {1, 1, 1, 0.5F}}}};
  EXPECT_EQ(object.color.at(0).value, paint);
  EXPECT_THAT(warnings(), UnorderedElementsAre(HasSubstr("random steps")));
}

TEST_F(BulletHero, APlacementBecomesItsPrefabsRootAndOverridesComeLast) {
  const Level level = import({.objects = R"([0, {"id": 8, "pid": 20}], [0, {"id": 20, "l": 99}],
    [4, {"id": 1, "pfid": "AA", "sp": [101, 1], "off": 5, "ids": [{"k": 1, "v": 20}], "mod": [
      {"key": {"id": -3, "f": 262, "i": -1}, "v": [{"f": 6, "v": [0, {"x": 7}]}, {"f": 9}]},
      {"key": {"id": 1, "f": 263, "i": 1}, "v": {"f": 4, "v": [0, {"v": 9}]}},
      {"key": {"id": 1, "f": 260, "i": -1}, "v": 2}]}])",
                              .resources = R"("prefabs": [{"g": 1, "v": {"pfid": "aa",
    "root": [0, {"id": -3, "sp": [1, 50]}],
    "objs": [[1, {"id": 1, "pid": -3, "sp": [11, 20], "rot": [{"f": 1}, {"f": 2}]}]]}}])"});
  ASSERT_EQ(level.objects.size(), 3);
  const Object& copy = level.objects[1];
  const Object& placement = level.objects[2];
  EXPECT_EQ(level.objects[0].parent, copy.id);
  EXPECT_EQ(placement.duration, frames(50));
  EXPECT_EQ(placement.position.at(0), (Key<VectorValue>{frames(0), Vec2{7, 0}}));
  EXPECT_EQ(copy.parent, "1");
  EXPECT_EQ(copy.start, frames(105));
  EXPECT_EQ(copy.layer, 2);
  EXPECT_EQ(copy.rotation.at(1), (Key<NumberValue>{frames(3), 9.0F}));
}

TEST_F(BulletHero, NestedPlacementsAddUpTheirStartsAndKeepTheirParents) {
  const Level level = import({.objects = R"([4, {"id": 1, "pfid": "aa", "sp": [101, 1],
    "ids": [{"k": 1, "v": 20}, {"k": 2, "v": 21}],
    "mod": [{"key": {"id": 2, "f": 260, "i": -1}, "v": 7}]}])",
                              .resources = R"("prefabs": [
    {"g": 1, "v": {"pfid": "aa", "root": [0, {"id": -3, "sp": [1, 90]}], "objs": [
      [4, {"id": 1, "pid": -3, "pfid": "bb", "sp": [11, 1], "ids": [{"k": 1, "v": 2}]}]]}},
    {"g": 1, "v": {"pfid": "bb", "root": [0, {"id": -3, "sp": [1, 50]}], "objs": [
      [1, {"id": 1, "pid": -3, "sp": [6, 20]}]]}}])"});
  ASSERT_EQ(level.objects.size(), 3);
  const Object& inner = level.objects[1];
  const Object& leaf = level.objects[2];
  EXPECT_EQ(std::tie(inner.id, inner.parent), std::tuple("20", "1"));
  EXPECT_EQ(std::tie(inner.start, inner.duration), std::tuple(frames(110), frames(50)));
  EXPECT_EQ(std::tie(leaf.id, leaf.parent), std::tuple("21", "20"));
  EXPECT_EQ(std::tie(leaf.start, leaf.duration), std::tuple(frames(115), frames(20)));
  EXPECT_EQ(leaf.layer, 7);
}

TEST_F(BulletHero, APrefabBombOrCycleIsRefused) {
  const auto placing = [](int prefab) { return fmt::format(R"([4, {{"pfid": "a{}"}}],)", prefab); };
  const auto chain = [&](int last) {
    std::string list;
    for (int i = 0; i < 12; ++i) {
      const std::string one = placing(i == 11 ? last : i + 1);
      list +=
          fmt::format(R"({{"g": 1, "v": {{"pfid": "a{0}", "objs": [{1}{1}{1}{1}]}}}},)", i, one);
    }
    return HeroParts{.objects = placing(0), .resources = R"("prefabs": [)" + list + "]"};
  };
  EXPECT_THAT(load(chain(99)).error().message, HasSubstr("more than 1000000 objects"));
  EXPECT_THAT(load(chain(0)).error().message, HasSubstr("cycle"));
}

TEST_F(BulletHero, KeepsTheStageAndPostEffects) {
  const Level level = import({.game = R"(
    "events": {"g": 1, "v": {"themes": [{"f": 1, "thid": "bb"}],
      "screen_limits": [{"f": 1, "slim": [1, {"asp": {"w": 4, "h": 3}}]}],
      "checkpoints": [{"f": 31, "name": "drop", "heal": true}, {"f": 2, "a": false}]}},
    "camera_events": {"g": 1, "v": {"shake": [{"f": 1, "intns": 2}]}},
    "player_events": {"g": 1, "v": {"controls": [{"f": 1, "v": true}, {"f": 11, "v": false}]}},
    "postprocessing_events": {"g": 1, "v": {"blm": [{"f": 1, "intns": 3}, {"f": 9, "a": false}],
      "ccv": [{"f": 1, "crvr": {"keys": [{"t": 0, "v": 0}, {"t": 1, "v": 1}]}}],
      "lgg": [{"f": 1, "liftclr": [0, {"r": 0}], "gain": true, "gainclr": [0, {"g": 0}]}]}})",
                              .resources = R"("themes": [{"g": 1, "v": {"thid": "bb",
      "mtx": [[0, {"r": 0}], {"g": 0}]}}])"});
  EXPECT_EQ(level.themes.at("bb"), (std::vector<Color>{{0, 1, 1, 1}, {1, 0, 1, 1}}));
  EXPECT_EQ(level.screen_limit.at(0).value, (ScreenLimit{true, {4, 3}, {4, 3}}));
  EXPECT_EQ(level.checkpoints, (std::vector<Checkpoint>{{frames(30), "drop", Vec2{}, true}}));
  EXPECT_EQ(level.camera.shake.at(0).value, Shake{2});
  EXPECT_EQ(level.player.control.at(1), (Key<bool>{frames(10), false}));
  const auto first_key = [&](PostEffect effect) {
    return level.post.at(static_cast<std::size_t>(effect)).at(0).value.parameters;
  };
  EXPECT_EQ(std::get<NumberValue>(first_key(PostEffect::bloom)[0]), NumberValue{3.0F});
  EXPECT_EQ(std::get<Curve>(first_key(PostEffect::color_curves)[1]).at(2), (Vec2{0.25F, 0.15625F}));
  EXPECT_EQ(std::get<ColorValue>(first_key(PostEffect::lift_gamma_gain)[0]), ColorValue{kWhite});
  EXPECT_NE(std::get<ColorValue>(first_key(PostEffect::lift_gamma_gain)[2]), ColorValue{kWhite});
}

TEST_F(BulletHero, KeepsTextShapesAndOnlyMediaFromItsFolderAndCountsTheRest) {
  for (const char* name : {"art/a.png", "b.ttf", "c.ogg"}) scratch_.write(name, name);
  const Level level = import({.objects = R"([1, {"id": 1, "txid": -1, "shid": "cc"}],
    [3, {"id": 2, "fnid": -1, "ha": 0, "text": [1, {"strs": [{"lang": "de", "v": "Ja"},
      {"lang": "en", "v": "Yes"}]}], "fill": [{"f": 1, "v": 0.5, "dir": 2}],
      "fsize": [[1, {"f": 1, "min": [0, {"v": 1}], "max": [0, {"v": 3}]}]]}],
    [1, {"id": 3, "txid": -2}], [2, {"id": 4}], [2, {"id": 5}])",
                              .resources = R"(
    "shapes": [{"g": 1, "v": {"shid": "cc", "vts": [{}, {"x": 0.5}, {"y": 0.5}], "idxs": [0, 1, 2]}}],
    "textures": [{"txid": -1, "src": [{"uri_type": 1, "uri": "art\\a.png"}], "wrap_u": 1,
                  "wrap_v": 1, "txuv": [0, {"x": 2, "y": 3, "z": 4, "w": 5}]},
                 {"txid": -2, "src": [{"uri_type": 2, "uri": "art/a.png"}]}],
    "fonts": [{"fnid": -1, "src": [{"uri_type": 1, "uri": "b.ttf"}]}],
    "audios": [{"auid": -1, "src": [{"uri_type": 1, "uri": "c.ogg"}]}])",
                              .audio = R"("tracks": [{"auid": -1, "sp": [31, 300],
                                                      "eff": {"echo": {}}}])"});
  EXPECT_EQ(level.media.size(), 3);
  EXPECT_EQ(level.music, (Music{"c.ogg", -1}));
  EXPECT_EQ(level.shapes.at("cc").triangles.size(), 1);
  EXPECT_EQ(level.objects[0].uv.at(0).value, (Uv{{2, 3}, {4, 5}}));
  EXPECT_EQ(level.objects[1].text, (Text{"Yes", "b.ttf", "X", HorizontalAlign::left}));
  EXPECT_EQ(level.objects[1].font_size.at(0).value, (FontSize{3.0F, 1.0F, true}));
  EXPECT_EQ(level.objects[1].fill.at(0).value, (Fill{0.5F, FillDirection::from_center}));
  EXPECT_THAT(warnings(),
              UnorderedElementsAre("particle emitters left out: 2", "audio filters left out: 1",
                                   "translations left out: 1", HasSubstr("textures left out"),
                                   HasSubstr("'art/a.png' is not a PNG"),
                                   HasSubstr("'c.ogg' cannot be played")));
}

TEST_F(BulletHero, TakesItsMetadataAndRefusesANewerGenerationAnywhere) {
  scratch_.write("metadata.json", R"({"g": 3, "v": {"name": [0, {"v": "Ball"}],
    "license": [1, {"license_type": 100}], "authors": [{"name": [0, {"v": "A"}]}]}})");
  const Level level = import({});
  EXPECT_EQ(level.name + level.author + level.license, "BallACC0");
  EXPECT_EQ(load({.game = R"("events": {"g": 2, "v": {}})"}).error().kind, ErrorKind::unsupported);
  scratch_.write("metadata.json", R"({"g": 4, "v": {}})");
  EXPECT_EQ(load({}).error().kind, ErrorKind::unsupported);
}

TEST_F(BulletHero, BadValuesAndPathsAreRefusedWithTheirPlace) {
  EXPECT_THAT(load({R"([1, {"id": 1, "l": "high"}])"}).error().message,
              HasSubstr("objs[0][1].l: expected a whole number"));
  EXPECT_THAT(
      load({.objects = R"([1, {"id": 1, "txid": -1}])", .resources = R"("textures": [{"txid": -1,
                                    "src": [{"uri_type": 1, "uri": "../a.png"}]}])"})
          .error()
          .message,
      HasSubstr("not a path inside"));
}

}  // namespace
}  // namespace tutti
