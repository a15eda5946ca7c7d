#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "shared/math/trig.hpp"
#include "tests/shared/level_io/afterbeat_play.hpp"

namespace tutti {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

std::string vgd(const std::string& objects, const std::string& rest = R"("events": [])") {
  return R"({"objects": [)" + objects + "], " + rest + "}";
}

// An object "a" with keys on one of its four tracks.
std::string vgd_with_keys(std::size_t track, const std::string& keys,
                          const std::string& more = "") {
  std::string before;
  for (std::size_t i = 0; i < track; ++i) before += "{}, ";
  return vgd(R"({"id": "a", )" + more + R"("e": [)" + before + R"({"k": [)" + keys + "]}]}");
}

Diagnostic first_import_error(const std::string& text) {
  Diagnostics found;
  const JsonDocument document = JsonDocument::parse(text, found).value();
  std::ignore = import_afterbeat(document.root(), {}, found);
  return found.errors.at(0);
}

bool is_told_as_afterbeat(const std::string& text) {
  Diagnostics found;
  return looks_like_afterbeat(JsonDocument::parse(text, found).value().root());
}

std::set<std::pair<float, float>> rolled_positions(const std::string& key) {
  const ImportedPlay play{vgd_with_keys(0, key)};
  std::set<std::pair<float, float>> positions;
  for (std::uint32_t seed = 1; seed <= 100; ++seed) {
    const Vec2 position = play.live(0, seed).at("a").box.origin;
    positions.emplace(position.x, position.y);
  }
  return positions;
}

// Whether an object of that shape, at scale 1, hurts at a point.
bool shape_covers(const std::string& shape, Vec2 point) {
  return ImportedPlay{vgd("{" + shape + "}")}
      .timeline()
      .first_hazard_touching({}, {point, 0.002F})
      .has_value();
}

TEST(Afterbeat, IsToldByContent) {
  EXPECT_TRUE(is_told_as_afterbeat(R"({"beatmap_objects": []})"));
  EXPECT_TRUE(is_told_as_afterbeat(vgd("")));
  EXPECT_FALSE(is_told_as_afterbeat(R"({"tutti": 1, "events": []})"));
  EXPECT_FALSE(is_told_as_afterbeat(R"({"length": 1, "objects": [{"id": "a"}]})"));
  EXPECT_FALSE(is_told_as_afterbeat(R"({"objs": ["FFFFFF"]})"));
  EXPECT_FALSE(is_told_as_afterbeat("[]"));
}

TEST(Afterbeat, ALonePrefabOfEitherDialectOpensAsALevel) {
  for (const char* prefab :
       {R"({"n": "Shot", "objs": [{"id": "a", "ak_t": 3, "ak_o": 2}]})",
        R"({"name": "Shot", "objects": [{"id": "a", "akt": 3, "ako": 2, "events": {}},]})"}) {
    const ImportedPlay play{prefab};
    EXPECT_EQ(play.level().name, "Shot");
    EXPECT_EQ(play.level().length, play.time(2));
    EXPECT_TRUE(play.live(1).at("a").hurts);
  }
}

TEST(Afterbeat, MetadataNamesTheLevelAndTheSongGivesItsLength) {
  const ImportedPlay play{vgd(""), R"({"song": {"title": "T"}, "creator": {"steam_name": "C"},
                                       "artist": {"name": "A"}})"};
  EXPECT_EQ(play.level().name, "T");
  EXPECT_EQ(play.level().author, "C");
  EXPECT_EQ(play.level().description, "Music by A");
  Diagnostics found;
  const JsonDocument document = JsonDocument::parse(vgd(""), found).value();
  EXPECT_EQ(import_afterbeat(document.root(), {}, found, play.time(90)).length, play.time(90));
}

TEST(Afterbeat, ARootWithAParentOutsideKeepsTheTransformsOfAllItsPlacements) {
  const ImportedPlay play{vgd(R"({"id": "L", "e": [{"k": [{"ev": [0, 3]}]}]})", R"("events": [],
    "prefabs": [{"id": "in", "objs": [{"id": "a", "p_id": "L"}]},
                {"id": "out", "pobjs": [{"id": "i", "pid": "in", "e": [{"ev": [10, 0]}]}]}],
    "prefab_objects": [{"id": "o", "pid": "out", "e": [{"ev": [100, 0]}]}])")};
  EXPECT_EQ(play.live(0).at("o/i/a").box.origin, (Vec2{110, 3}));
}

TEST(Afterbeat, NumbersServeAsIds) {
  const ImportedPlay play{
      vgd(R"({"id": 1, "e": [{"k": [{"ev": [4, 0]}]}]}, {"id": 2, "p_id": 1})")};
  EXPECT_EQ(play.live(0).at("2").box.origin, (Vec2{4, 0}));
}

TEST(Afterbeat, AnyObjectMayTellTheFormat) {
  EXPECT_TRUE(is_told_as_afterbeat(R"({"objects": [{"id": "a"}, {"id": "b", "ak_t": 3}]})"));
}

TEST(Afterbeat, CurvesThatDifferAndARandomZoomAreCounted) {
  const ImportedPlay play{
      vgd(R"({"e": [{"k": [{}, {"t": 1, "ct": "InOutBack"}, {"t": 2, "ct": "OutElastic"}]}]})",
          R"("events": [[], [{"ev": [10], "r": 1, "er": [30]}]])")};
  EXPECT_THAT(play.warnings(),
              UnorderedElementsAre(testing::AllOf(HasSubstr("Elastic keys"), HasSubstr("2")),
                                   HasSubstr("random zoom")));
}

TEST(Afterbeat, OnlyNormalAndHitObjectsHurt) {
  for (int type = 0; type < 8; ++type) {
    const ImportedPlay play{vgd(fmt::format(R"({{"id": "a", "ot": {}}})", type))};
    const SeenObject object = play.live(0).at("a");
    EXPECT_EQ(object.hurts, type == 0 || type == 4) << type;
    EXPECT_EQ(object.drawn, type != 3 && type < 6) << type;
    EXPECT_EQ(object.colors[0].a, type == 1 ? 0.35F : 1) << type;
  }
}

TEST(Afterbeat, TheOldestFlagsStandForTypeAndAutokill) {
  const ImportedPlay play{R"({"beatmap_objects": [{"id": "a", "empty": "True"},
      {"id": "b", "h": "True", "ak": "True", "events": {"pos": [{"t": "0"}, {"t": "2"}]}}]})"};
  EXPECT_FALSE(play.live(1).at("a").drawn);
  EXPECT_FALSE(play.live(1).at("b").hurts);
  EXPECT_EQ(play.instance("b").alive_until, play.time(2));
}

TEST(Afterbeat, AnObjectHurtsOnlyWhileFullyOpaque) {
  const ImportedPlay play{vgd_with_keys(3, R"({"ev": [0, 0]}, {"t": 1, "ev": [0]})")};
  EXPECT_FALSE(play.live(0.99).at("a").hurts);
  EXPECT_TRUE(play.live(1).at("a").hurts);
}

TEST(Afterbeat, KeysAreSortedRoundedAndPartedWhereTheyShareATime) {
  const ImportedPlay play{
      vgd_with_keys(0, R"({"t": 1.004, "ev": [2]}, {"t": -3, "ev": [0]}, {"t": 1, "ev": [9]})")};
  EXPECT_FLOAT_EQ(play.live(0.5).at("a").box.origin.x, 1);
  EXPECT_FLOAT_EQ(play.live(1.001).at("a").box.origin.x, 9);
}

TEST(Afterbeat, RotationKeysAddUpAfterRollingUntilAnAbsoluteOne) {
  const ImportedPlay play{vgd_with_keys(2, R"({"ev": [90], "r": 3, "er": [-90]},
      {"t": 1, "ev": [180]}, {"t": 2, "ev": [45, 1]}, {"t": 3, "ev": [45]})")};
  std::set<bool> first_turns;
  for (std::uint32_t seed = 1; seed < 20; ++seed) {
    const auto up = [&](double seconds) { return play.live(seconds, seed).at("a").box.x_axis.y; };
    first_turns.insert(up(0) > 0);
    EXPECT_NEAR(up(1), -up(0), 1e-5);
    EXPECT_NEAR(up(3), 1, 1e-5);
  }
  EXPECT_EQ(first_turns.size(), 2U);
}

TEST(Afterbeat, RandomKeysRoundToTheNearestStep) {
  using P = std::pair<float, float>;
  EXPECT_THAT(rolled_positions(R"({"ev": [4, 0], "r": 1, "er": [0, 0, 2]})"),
              ElementsAre(P{0, 0}, P{2, 0}, P{4, 0}));
  EXPECT_THAT(rolled_positions(R"({"ev": [-1, 5], "r": 2, "er": [1, 5]})"),
              ElementsAre(P{-1, 5}, P{0, 5}, P{1, 5}));
  EXPECT_THAT(rolled_positions(R"({"ev": [1, 2], "r": 3, "er": [3, 4]})"),
              ElementsAre(P{1, 2}, P{3, 4}));
  EXPECT_THAT(rolled_positions(R"({"ev": [2, -2], "r": 4, "er": [1, 3, 1]})"),
              ElementsAre(P{2, -2}, P{4, -4}, P{6, -6}));
}

TEST(Afterbeat, EachCopyOfAPrefabRollsApartAndStartsEarlyByItsOffset) {
  const ImportedPlay play{vgd("", R"("prefabs": [{"id": "p", "o": 1,
      "objs": [{"id": "a", "st": 0.5, "e": [{"k": [{"r": 1, "er": [9, 9]}]}]}]}],
      "prefab_objects": [{"id": "x", "pid": "p", "t": 3}, {"id": "y", "pid": "p", "t": 3}])")};
  EXPECT_EQ(play.instance("x/a").start, play.time(2.5));
  EXPECT_NE(play.live(3).at("x/a").box.origin, play.live(3).at("y/a").box.origin);
}

TEST(Afterbeat, PlacementsNestAndHangFromObjects) {
  const ImportedPlay play{vgd(R"({"id": "a", "e": [{"k": [{"ev": [100]}]}]})", R"("prefabs": [
      {"id": "inner", "objs": [{"id": "b"}]},
      {"id": "outer", "pobjs": [{"id": "y", "pid": "inner", "t": 2, "e": [{"ev": [1]}]}]}],
      "prefab_objects": [{"id": "x", "pid": "outer", "t": 1, "parid": "a", "e": [{"ev": [10]}]}])")};
  EXPECT_EQ(play.instance("x/y/b").start, play.time(3));
  EXPECT_EQ(play.live(3).at("x/y/b").box.origin.x, 111);
}

TEST(Afterbeat, LegacyPlacementsRepeat) {
  const ImportedPlay play{R"({"beatmap_objects": [], "prefabs": [{"id": "p", "objects": [{}]}],
      "prefab_objects": [{"id": "x", "pid": "p", "rc": "2", "ro": "1"}]})"};
  EXPECT_EQ(play.live(0.5).size(), 1U);
  EXPECT_EQ(play.live(5).size(), 3U);
}

TEST(Afterbeat, DepthIsNotInheritedAndRenderLayersLieAroundThePlayer) {
  const ImportedPlay play{vgd(R"({"id": "back", "rl": 2, "d": 0}, {"id": "far", "d": 60},
      {"id": "near", "d": 0, "p_id": "far"}, {"id": "front", "rl": 1, "d": 60, "p_id": "back"},
      {"id": "hud", "d": 60, "p_id": "camera"})")};
  const auto layer = [&](const char* id) { return play.instance(id).layer; };
  const std::array layers{layer("back"),  layer("far"), layer("near"), 0,
                          layer("front"), layer("hud")};
  EXPECT_EQ(std::ranges::adjacent_find(layers, std::greater_equal{}), layers.end());
}

TEST(Afterbeat, ShapesCoverWhatTheyDoInThatGame) {
  struct Case {
    const char* shape;
    Vec2 inside;
    Vec2 outside;
  };
  for (const Case& one : std::initializer_list<Case>{
           {R"("so": 1)", {0.38F, 0}, {0.37F, 0}},
           {R"("s": 1, "so": 2)", {0.1F, -0.4F}, {-0.1F, 0}},
           {R"("s": 1, "so": 6)", {0.3F, 0.3F}, {0.3F, -0.3F}},
           {R"("s": 1, "so": 7)", {0.1F, 0.3F}, {0.3F, 0.1F}},
           {R"("s": 2)", {0, 0.56F}, {0, -0.3F}},
           {R"("s": 2, "o": {"x": 1})", {1.48F, -0.28F}, {1.52F, -0.28F}},
           {R"("s": 2, "so": 1)", {0, -0.18F}, {0, -0.17F}},
           {R"("s": 2, "so": 2)", {-0.4F, 0.3F}, {0.1F, 0.1F}},
           {R"("s": 2, "so": 3)", {-0.4F, 0}, {-0.3F, 0}},
           {R"("s": 2, "so": 4)", {0, 0.85F}, {0, -0.01F}},
           {R"("s": 3)", {-0.3F, -0.05F}, {0, -0.12F}},
           {R"("s": 3, "so": 1)", {0, -0.3F}, {0.1F, 0}},
           {R"("s": 5)", {0, 0.49F}, {0.45F, 0}},
           {R"("s": 5, "so": 4)", {0.4F, 0}, {-0.4F, 0}},
           {R"("so": 3, "csp": [4, 0])", {0.49F, 0.49F}, {0.51F, 0}},
           {R"("so": 3, "csp": [4, 1])", {0.49F, 0}, {0.49F, 0.49F}},
           {R"("s": 1, "so": 9, "csp": [6, 0, 0.5, 3])", {0.3F, 0}, {0.2F, 0}},
           {R"("s": 1, "so": 9, "csp": [6, 0, 1, 3])", {0.1F, 0}, {-0.1F, 0}},
           {R"("csp": [3, 1, 0.1])", {0, 0}, {0.51F, 0}}}) {
    EXPECT_TRUE(shape_covers(one.shape, one.inside)) << one.shape;
    EXPECT_FALSE(shape_covers(one.shape, one.outside)) << one.shape;
  }
}

TEST(Afterbeat, TextLosesItsTagsAndNeverHurts) {
  const ImportedPlay play{
      vgd(R"({"id": "a", "s": 4, "o": {"x": 0.5}, "text": "<b>I <3</b><br>a < b > c"})")};
  const Text& text = play.level().objects[0].text.value();
  EXPECT_EQ(text.content, "I <3\na < b > c");
  EXPECT_EQ(text.horizontal, HorizontalAlign::right);
  EXPECT_FALSE(play.live(0).at("a").hurts);
  EXPECT_THAT(play.warnings(), ElementsAre("texts that lost their style tags: 1"));
}

TEST(Afterbeat, LegacyThemeIdsAreNumbersAndThemesBlend) {
  const ImportedPlay play{R"({"beatmap_objects": [{"id": "a", "events": {"col": [{"x": "8"}]}}],
      "themes": [{"id": "080588", "bg": "000000", "objs": ["00FF00", "FF0000"]}, {"id": "5000"}],
      "events": {"theme": [{"t": "0", "x": "80588"}, {"t": "2", "x": "1"}]}})"};
  EXPECT_EQ(play.live(0).at("a").colors[0], rgb(0xff0000));
  EXPECT_EQ(play.live(2).at("a").colors[0], rgb(0xefebef));
  EXPECT_EQ(play.scene(1).background, (Color{0.5F, 0.5F, 0.5F, 1}));
  EXPECT_EQ(play.level().themes.size(), 2U);
}

TEST(Afterbeat, GradientsRunBetweenTwoSlots) {
  const ImportedPlay play{vgd_with_keys(3, R"({"ev": [0, 100, 1]})", R"("gt": 2, "gr": 90, )")};
  const SeenObject object = play.live(0).at("a");
  EXPECT_EQ(object.gradient.kind, Gradient::Kind::angled);
  EXPECT_FLOAT_EQ(object.gradient.angle, kPi / 2);
  EXPECT_EQ(object.colors[0], rgb(0xf17bb8));
  EXPECT_EQ(object.colors[1], rgb(0xc0ace1));
}

TEST(Afterbeat, EventsMoveTheCameraAndSetThemeAndEffects) {
  const ImportedPlay play{vgd("", R"("themes": [{"id": "t", "base_bg": "102030", "fx": ["FF0000"]}],
      "events": [[{"ev": [1, 2]}], [{"ev": [30]}, {"t": 1}], [{"ev": [90]}, {"t": 1, "ev": [90]}],
                 [{"ev": [0]}], [{"evs": ["t"]}], [{"ev": [8]}], [{"ev": [2, 30, 0]}], [{"ev": [0]}],
                 [{"ev": [-40]}]])")};
  EXPECT_EQ(play.scene(0).camera.zoom, 60);
  const Scene scene = play.scene(1);
  EXPECT_EQ(scene.camera.zoom, 40);
  EXPECT_EQ(scene.camera.position, (Vec2{1, 2}));
  EXPECT_FLOAT_EQ(scene.camera.rotation, kPi / 2);
  EXPECT_EQ(scene.background, rgb(0x102030));
  ASSERT_EQ(scene.post.size(), 3U);
  EXPECT_EQ(scene.post[0].parameters,
            (decltype(scene.post[0].parameters){2.F, 1.F, rgb(0xff0000)}));
  EXPECT_EQ(std::get<float>(scene.post[1].parameters[0]), 1);
  EXPECT_EQ(std::get<float>(scene.post[2].parameters[0]), -0.5F);
}

TEST(Afterbeat, TheAvatarHasThatGamesHitboxAndPaceAndCheckpointsAreSorted) {
  const ImportedPlay play{
      vgd("", R"("events": [], "checkpoints": [{"n": "Drop", "t": 5, "p": {"x": 2}}, {}])")};
  const PlayerRules player = play.scene(0).player;
  EXPECT_FLOAT_EQ(0.15F * player.size, 0.25F);
  EXPECT_FLOAT_EQ(15 * player.size * player.speed, 22);
  EXPECT_EQ(play.level().checkpoints.at(1), (Checkpoint{play.time(5), "Drop", Vec2{2, 0}}));
}

TEST(Afterbeat, WhatIsLostIsCountedByKind) {
  const ImportedPlay play{vgd(R"({"ot": 7}, {"ot": 7}, {"s": 9}, {"id": "a"}, {"p_id": "gone"},
      {"id": "a", "p_id": "b"}, {"id": "b", "p_id": "a", "e": [{"k": [{"ct": "Wobble"}]}]})",
                              R"("triggers": [{}], "prefab_objects": [{"pid": "gone"}])")};
  EXPECT_THAT(
      play.warnings(),
      UnorderedElementsAre("particle emitters left out: 2", "unknown shapes, made squares: 1",
                           "objects replaced by a later one with the same id: 1",
                           "links to a parent that does not exist: 1", "parent cycles cut: 1",
                           "keys with an unknown ease, made Linear: 1",
                           "triggers left out, which may change play: 1",
                           "placements of a prefab that does not exist: 1"));
}

TEST(Afterbeat, FarTimesAndReservedIdsStillGiveAValidLevel) {
  const ImportedPlay play{vgd(R"({"id": "@player", "st": -1e30, "ak_t": 3, "ak_o": 3e30},
                                 {"id": "b", "p_id": "@player", "p_o": [1e30]})")};
  EXPECT_TRUE(play.live(0).at("b").hurts);
  EXPECT_THAT(play.warnings(), ElementsAre(HasSubstr("longest length")));
}

TEST(Afterbeat, AValueThatIsNotANumberIsAnErrorWithItsPlace) {
  const Diagnostic error = first_import_error("{\"beatmap_objects\": [\n{\"st\": \"NaN\"}]}");
  EXPECT_EQ(error.message, "expected a finite number");
  EXPECT_EQ(error.path, "beatmap_objects[0].st");
  EXPECT_EQ(error.line, 2);
}

TEST(Afterbeat, APrefabCycleOrBombIsRefusedBeforeItIsCopied) {
  EXPECT_THAT(first_import_error(vgd("", R"("prefabs": [{"id": "p", "pobjs": [{"pid": "p"}]}],
                                            "prefab_objects": [{"pid": "p"}])"))
                  .message,
              HasSubstr("cycle"));
  EXPECT_THAT(first_import_error(R"({"beatmap_objects": [], "prefabs": [{"id": "p"}],
                                     "prefab_objects": [{"pid": "p", "rc": "1e30"}]})")
                  .message,
              HasSubstr("more than 1000000 objects"));
}

}  // namespace
}  // namespace tutti
