#include "shared/level/validate.hpp"

#include <functional>
#include <limits>

#include <gmock/gmock.h>

#include "shared/core/suggest.hpp"
#include "shared/level/limits.hpp"
#include "tests/support/random_level.hpp"

namespace tutti {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();

Level level_to_spoil() {
  Level level;
  level.length = frames(600);
  level.objects = {{.id = "ball"}, {.id = "tail", .parent = "ball"}};
  return level;
}

std::vector<std::string> faults_of(const Level& level) {
  Diagnostics found;
  validate(level, found);
  std::vector<std::string> faults;
  faults.reserve(found.errors.size());
  for (const Diagnostic& error : found.errors) faults.push_back(error.path + ": " + error.message);
  return faults;
}

void expect_fault(const std::string& expected, const std::function<void(Level&, Object&)>& spoil) {
  Level level = level_to_spoil();
  spoil(level, level.objects[0]);
  EXPECT_THAT(faults_of(level), ElementsAre(HasSubstr(expected)));
}

// The level places "p0", which holds `copies` placements of "p1", and so on.
Level level_of_nested_prefabs(int nesting, int copies) {
  Level level = level_to_spoil();
  level.objects[0].prefab = "p0";
  for (int i = 0; i < nesting; ++i) {
    const Object inner{.prefab = i + 1 < nesting ? "p" + std::to_string(i + 1) : ""};
    level.prefabs["p" + std::to_string(i)].objects.assign(copies, inner);
  }
  return level;
}

Level level_of_one_chain(int depth) {
  Level level = level_to_spoil();
  level.objects.clear();
  for (int i = 0; i <= depth; ++i) {
    level.objects.push_back(
        {.id = std::to_string(i), .parent = i < depth ? std::to_string(i + 1) : ""});
  }
  return level;
}

TEST(Validate, RandomLevelsAreValid) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    EXPECT_THAT(faults_of(random_level(seed)), IsEmpty()) << "seed " << seed;
  }
}

TEST(Validate, ReportsEveryFaultAtOnceWithItsPathAndASuggestion) {
  Level level = level_to_spoil();
  level.themes["night"] = {kBlack};
  level.shapes["star"] = {};
  level.theme = {{.value = "nihgt"}};
  level.prefabs["arm"].objects = {{.position = {{.value = Vec2{kNotANumber, 0}}}}};
  level.objects[0].collider = CustomShape{"Star"};
  level.objects[1].parent = "bal";
  level.objects[1].prefab = "leg";

  EXPECT_THAT(
      faults_of(level),
      ElementsAre("prefabs.arm.objects[0].position[0]: a number is not finite, or is too large",
                  "theme[0]: unknown theme 'nihgt'; did you mean 'night'?",
                  "objects[0].collider: unknown shape 'Star'; did you mean 'star'?",
                  "objects[1].prefab: unknown prefab 'leg'",
                  "objects[1].parent: unknown parent 'bal'; did you mean 'ball'?"));
}

TEST(Validate, RefusesABadHeading) {
  expect_fault("fps: ", [](Level& l, Object&) { l.fps = 0; });
  expect_fault("fps: ", [](Level& l, Object&) { l.fps = 1001; });
  expect_fault("length: ", [](Level& l, Object&) { l.length = {}; });
  expect_fault("4 hours", [](Level& l, Object&) { l.length = frames(864'001); });
  expect_fault("seed: ", [](Level& l, Object&) { l.seed = {kMaxSeed + 1}; });
  expect_fault("name: the text is not valid UTF-8", [](Level& l, Object&) { l.name = "\xff"; });
  expect_fault("65 colours", [](Level& l, Object&) { l.themes["a"].resize(65); });
  expect_fault("checkpoints[1].frame",
               [](Level& l, Object&) { l.checkpoints = {{frames(2)}, {frames(1)}}; });
}

TEST(Validate, RefusesBadKeys) {
  expect_fault("rotation[1].frame: two keys are on frame 3",
               [](Level&, Object& o) { o.rotation = {{frames(3)}, {frames(3)}}; });
  expect_fault("rising order", [](Level&, Object& o) { o.rotation = {{frames(3)}, {frames(2)}}; });
  expect_fault("size[0].frame", [](Level&, Object& o) { o.size = {{LevelTime{INT64_MIN}}}; });
  expect_fault("x2 must be from 0 to 1", [](Level&, Object& o) {
    o.scale = {{.ease = {EaseKind::bezier, {0, 5, 1.5F, 0}}}};
  });
  expect_fault("unknown ease", [](Level&, Object& o) { o.uv = {{.ease = {EaseKind{99}}}}; });
  expect_fault("can be relative", [](Level&, Object& o) { o.color = {{.relative = true}}; });
}

TEST(Validate, RefusesBadValues) {
  expect_fault("step", [](Level&, Object& o) { o.rotation = {{.value = RandomNumber{0, 1, -1}}}; });
  expect_fault("radius", [](Level&, Object& o) { o.pivot = {{.value = RandomDisc{{}, -1}}}; });
  expect_fault("theme slot", [](Level& l, Object&) { l.background = {{.value = ThemeColor{64}}}; });
  expect_fault("channels", [](Level& l, Object&) { l.themes["a"] = {Color{2}}; });
  expect_fault("fill must be", [](Level&, Object& o) { o.fill = {{.value = {1.5F}}}; });
  expect_fault("ratio", [](Level& l, Object&) { l.screen_limit = {{.value = {true, {16, 0}}}}; });
  expect_fault("sides", [](Level&, Object& o) { o.shape = CatalogueShape{ShapeForm::polygon, 2}; });
  expect_fault("duration", [](Level&, Object& o) { o.duration = frames(-1); });
  expect_fault("delay.scale", [](Level&, Object& o) { o.delay.scale = {INT64_MAX}; });
  expect_fault("outside the box", [](Level& l, Object&) { l.shapes["a"] = {{{0.6F, 0}}}; });
  expect_fault("uses vertex 1", [](Level& l, Object&) { l.shapes["a"] = {{{}}, {{0, 0, 1}}}; });
}

TEST(Validate, HoldsPostEffectsToTheirTable) {
  const auto bloom_with = [](const PostParameter& intensity) {
    return [intensity](Level& level, Object&) {
      level.post[0] = {{.value = default_value(PostEffect::bloom)}};
      level.post[0][0].value.parameters[0] = intensity;
    };
  };
  expect_fault("post.bloom[0]: 'intensity': it must be from 0 to 50",
               bloom_with(NumberValue{51.F}));
  expect_fault("wrong kind", bloom_with(true));
  expect_fault("0 parameters, not 3", [](Level& l, Object&) { l.post[0].resize(1); });
}

TEST(Validate, MediaMustBeKnownAndInsideTheFolder) {
  expect_fault("unknown file 'a.png'", [](Level&, Object& o) { o.texture = "a.png"; });
  expect_fault("music.file", [](Level& l, Object&) { l.music = Music{"../song.ogg"}; });
  expect_fault("font", [](Level&, Object& o) { o.text = Text{.font = "/fonts/a.ttf"}; });
  expect_fault("media.a/..", [](Level& l, Object&) { l.media["a/.."] = {}; });
  for (const char* name : {"", "/a", "a/../../b", "..", "a\\b", "C:a", "a\nb", "a/"}) {
    EXPECT_FALSE(stays_inside_folder(name)) << name;
  }
  for (const char* name : {"a.png", "./art/b\u00e4ll.png", "wait...ogg"}) {
    EXPECT_TRUE(stays_inside_folder(name)) << name;
  }
}

TEST(Validate, TextIsLimitedInCharactersAsAReaderCountsThem) {
  Level level = level_to_spoil();
  std::string& content = level.objects[0].text.emplace().content;
  for (std::size_t i = 0; i < kMaxTextCharacters; ++i) content += "e\u0301";
  EXPECT_THAT(faults_of(level), IsEmpty());
  content += "!";
  EXPECT_THAT(faults_of(level), ElementsAre(HasSubstr("16385 characters")));
}

TEST(Validate, RefusesDuplicateIdsAndCycles) {
  expect_fault("objects[2].id: duplicate id 'ball': objects[0]",
               [](Level& l, Object&) { l.objects.push_back({.id = "ball"}); });
  expect_fault("parent cycle: 'ball' -> 'tail' -> 'ball'",
               [](Level&, Object& o) { o.parent = "tail"; });
  expect_fault("prefabs.b.objects[0].prefab: prefab cycle", [](Level& l, Object&) {
    l.prefabs["a"].objects = {{.prefab = "b"}};
    l.prefabs["b"].objects = {{.prefab = "a"}};
  });
}

TEST(Validate, AParentMayBeInsideAPlacedPrefab) {
  Level level = level_to_spoil();
  level.prefabs["arm"].objects = {{.id = "hand"}};
  level.objects[0].prefab = "arm";
  level.objects[1].parent = "ball/hand";
  EXPECT_THAT(faults_of(level), IsEmpty());
  level.objects[1].parent = "ball/foot";
  EXPECT_THAT(faults_of(level), ElementsAre(HasSubstr("unknown parent 'ball/foot'")));
}

TEST(Validate, DepthAndNestingAreAllowedUpToTheirLimits) {
  EXPECT_THAT(faults_of(level_of_one_chain(kMaxParentDepth)), IsEmpty());
  EXPECT_THAT(faults_of(level_of_one_chain(kMaxParentDepth + 1)), ElementsAre(HasSubstr("depth")));
  EXPECT_THAT(faults_of(level_of_one_chain(50'000)), ElementsAre(HasSubstr("depth")));
  EXPECT_THAT(faults_of(level_of_nested_prefabs(kMaxPrefabNesting, 1)), IsEmpty());
  EXPECT_THAT(faults_of(level_of_nested_prefabs(kMaxPrefabNesting + 1, 1)),
              ElementsAre(HasSubstr("nesting")));
}

TEST(Validate, RefusesAPrefabBombWithoutExpandingIt) {
  EXPECT_THAT(faults_of(level_of_nested_prefabs(16, 100)), ElementsAre(HasSubstr("1000000")));
}

TEST(Validate, CountsTheFaultsThatDoNotFit) {
  Level level = level_to_spoil();
  level.objects.assign(5000, {.parent = "nobody"});
  Diagnostics found;
  validate(level, found);
  EXPECT_EQ(found.errors.size(), Diagnostics::kMaxOfEach);
  EXPECT_EQ(found.left_out, 5000 - Diagnostics::kMaxOfEach);
}

TEST(Suggest, OffersOnlyANameThatIsClose) {
  const std::array<std::string_view, 3> known{"OutQuad", "OutQuart", "x"};
  EXPECT_EQ(nearest_name("OutQuadd", known), "OutQuad");
  EXPECT_EQ(nearest_name("outqaurt", known), "OutQuart");
  EXPECT_EQ(nearest_name("Wobble", known), std::nullopt);
  EXPECT_EQ(nearest_name("y", known), std::nullopt);
}

}  // namespace
}  // namespace tutti
