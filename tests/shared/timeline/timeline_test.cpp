#include <set>

#include "shared/core/random.hpp"
#include "shared/timeline/reference.hpp"
#include "shared/timeline/scene_hash.hpp"
#include "tests/shared/timeline/scenes.hpp"
#include "tests/support/random_level.hpp"

namespace tutti {
namespace {

// Half of them lie on the edge of a span or one unit before it, and some repeat the one before.
LevelTime draw_time(Random& random, const BakedLevel& baked, LevelTime previous) {
  if (random.chance(0.2F)) return previous;
  if (random.chance(0.5F)) {
    return frames(random.between(-0.1F, 1.1F) * to_frames(baked.level().length));
  }
  const Instance& instance = baked.instances()[random.bits() % baked.instances().size()];
  return (random.chance(0.5F) ? instance.alive_from : instance.alive_until) -
         LevelTime{random.whole(0, 1)};
}

// Asks one question, of a kind drawn by chance, so that every cache meets every other.
bool answers_like(Timeline& timeline, const Scene& expected, Vec2 viewer, Random& random,
                  std::size_t& hazards_met) {
  const LevelTime time = expected.time;
  const Circle circle{{random.between(-9, 9), random.between(-9, 9)}, random.between(0, 12)};
  const std::vector<Hazard> hazards = reference_hazards(expected, timeline.baked(), circle);
  std::vector<Hazard> found{Hazard{}};
  switch (random.whole(0, 4)) {
    case 0: return in_file_order(timeline.sample(time, viewer)) == expected;
    case 1: return timeline.scene_hash(time) == hash_scene(expected, timeline.baked().instances());
    case 2:
      return timeline.view(time) == expected.camera.view &&
             timeline.player_rules(time) == expected.player;
    case 3:
      hazards_met += hazards.size();
      timeline.hazards_touching(time, circle, found);
      return found == hazards;
    default:
      return timeline.first_hazard_touching(time, circle) ==
             (hazards.empty() ? std::nullopt : std::optional{hazards.front()});
  }
}

TEST(Timeline, EqualsTheReferenceOnRandomLevelsInAnyOrderOfTimes) {
  std::size_t hazards_met = 0;
  for (std::uint32_t seed = 1; seed <= 100; ++seed) {
    const auto baked = std::make_shared<BakedLevel>(std::make_shared<Level>(random_level(seed)));
    Timeline timeline{baked, Seed{seed}};
    Random random{seed};
    Scene expected;
    for (int instant = 0; instant < 60; ++instant) {
      const Vec2 viewer = random.chance(0.5F) ? Vec2{} : Vec2{random.unit(), random.unit()};
      sample_reference(expected, *baked, Seed{seed}, draw_time(random, *baked, expected.time),
                       viewer);
      for (int question = 0; question < 3; ++question) {
        ASSERT_TRUE(answers_like(timeline, expected, viewer, random, hazards_met))
            << "seed " << seed << ", instant " << instant;
      }
    }
  }
  EXPECT_GT(hazards_met, 500);
}

TEST(Timeline, HazardsComeInFileOrderAndByTheirRealTriangles) {
  Timeline timeline{baked_from(R"(
      "shapes": {"bow": {"vertices": [[0, 0], [-0.5, 0.5], [-0.5, -0.5], [0.5, 0.5], [0.5, -0.5]],
                         "triangles": [[0, 1, 2], [0, 3, 4]]}},
      "objects": [{"collider": {"form": "circle", "thickness": 0.25}, "size": [8, 8]},
                  {"collider": "bow", "size": [8, 8], "duration": 5}])"),
                    {1}};
  std::vector<Hazard> found;
  timeline.hazards_touching({}, {{3.5F, 0}, 0.15F}, found);
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].instance, 0);
  EXPECT_EQ(timeline.first_hazard_touching({}, {{3.5F, 0}, 0.15F}), found[0]);
  EXPECT_EQ(timeline.first_hazard_touching({}, {{2, 0}, 0.15F}), found[1]);
  EXPECT_FALSE(timeline.first_hazard_touching({}, {{0, 2}, 0.15F}));
}

TEST(Timeline, ChildrenOfThePlayerFollowTheViewerAndNeitherHurtNorHash) {
  const auto halo = [](const std::string& position) {
    return Timeline{baked_from(R"("objects": [{"id": "a", "parent": "@player"},
        {"parent": "a", "collider": "square", "position": )" +
                               position + "}]"),
                    {1}};
  };
  Timeline timeline = halo("[1, 0]");
  const SceneObject child = in_file_order(timeline.sample({}, {3, 4})).objects.at(1);
  EXPECT_EQ(child.box.origin, (Vec2{4, 4}));
  EXPECT_FALSE(child.hurts);
  EXPECT_FALSE(timeline.first_hazard_touching({}, {{0, 0}, 100}));
  EXPECT_EQ(timeline.scene_hash({}), halo("[2, 0]").scene_hash({}));
}

TEST(BakedLevel, EqualShapesShareAMesh) {
  const auto baked = baked_from(R"("objects": [{"shape": "circle"}, {"collider": "circle"}])");
  EXPECT_EQ(baked->shape(0), baked->collider(1));
  EXPECT_NE(baked->shape(0), baked->shape(1));
  EXPECT_EQ(baked->collider(0), nullptr);
}

Hash64 hash_of_level(const std::string& fields) {
  return Timeline{baked_from(fields), {1}}.scene_hash(frames(7));
}

TEST(SceneHash, CoversEveryValueOfTheStage) {
  std::set<Hash64> seen{hash_of_level(R"("objects": [])")};
  for (const char* fields : {R"("camera": {"position": [0, 1]})",
                             R"("camera": {"rotation": 1})",
                             R"("camera": {"zoom": 9})",
                             R"("camera": {"pivot": [0, 0.5]})",
                             R"("camera": {"shake": {}})",
                             R"("screen_limit": "none")",
                             R"("screen_limit": {"min": [4, 3], "max": [16, 9]})",
                             R"("screen_limit": {"min": [16, 9], "max": [21, 9]})",
                             R"("background": "#000001")",
                             R"("themes": {"a": ["#fffffe"]}, "theme": "a")",
                             R"("player": {"size": 2})",
                             R"("player": {"speed": 2})",
                             R"("player": {"visible": false})",
                             R"("player": {"control": false})",
                             R"("player": {"collision": false})",
                             R"("post": {"motion_blur": {}})",
                             R"("post": {"chromatic_aberration": {}})",
                             R"("post": {"motion_blur": {"intensity": 0}})",
                             R"("post": {"vignette": {}})",
                             R"("post": {"vignette": {"rounded": true}})",
                             R"("post": {"vignette": {"center": [0, 0]}})",
                             R"("post": {"vignette": {"color": "#ff0000"}})",
                             R"("post": {"color_curves": {"red": [[0, 0], [1, 1]]}})",
                             R"("post": {"color_curves": {"red": [[0, 1], [1, 1]]}})",
                             R"("post": {"color_curves": {"blue": [[0, 0], [1, 1]]}})"}) {
    EXPECT_TRUE(seen.insert(hash_of_level(fields)).second) << fields;
  }
}

TEST(SceneHash, CoversEveryValueOfAnObject) {
  std::set<Hash64> seen;
  for (const std::string objects :
       {"",
        "{}",
        "{}, {}",
        R"({"start": 99}, {})",
        R"({"layer": 1})",
        R"({"shape": "none"})",
        R"({"collider": "square"})",
        R"({"position": [0, 1e-30]})",
        R"({"size": [2, 1]})",
        R"({"size": [1, 2]})",
        R"({"color": {"corners": ["#fff", "#fff", "#fff", "#fffffffe"]}})",
        R"({"color": {"radial": ["#fff", "#fff"]}})",
        R"({"color": {"angled": ["#fff", "#fff"]}})",
        R"({"color": {"angled": ["#fff", "#fff"], "angle": 1}})",
        R"({"color": {"angled": ["#fff", "#fff"], "length": 2}})",
        R"({"uv": {"tiling": [1, 2]}})",
        R"({"uv": {"offset": [0, 1]}})",
        R"({"text": "a"})",
        R"({"text": "a", "font_size": 2})",
        R"({"text": "a", "font_size": {"auto": [0.5, 1]}})",
        R"({"text": "a", "fill": 0})",
        R"({"text": "a", "appearing": 1})",
        R"({"text": "a", "size": [2, 2], "scale": [0.5, 0.5]})",
        R"({"text": "a", "fill": [{"frame": 0, "value": 1, "direction": "backward"}]})",
        R"({"text": "a", "appearing": [{"frame": 0, "value": 0, "mode": "backward"}]})"}) {
    EXPECT_TRUE(seen.insert(hash_of_level(R"("objects": [)" + objects + "]")).second) << objects;
  }
}

TEST(SceneHash, IgnoresOrderTheSignOfZeroAndTheKindOfNan) {
  const auto baked = baked_from(R"("objects": [{}, {"position": [1, 1]}])");
  Scene scene;
  sample_reference(scene, *baked, {1}, {});
  scene.looks[0].uv.offset = {0.0F, std::bit_cast<float>(0x7fc0'0001U)};
  const Hash64 before = hash_scene(scene, baked->instances());
  scene.looks[0].uv.offset = {-0.0F, std::bit_cast<float>(0xffc0'0002U)};
  std::ranges::reverse(scene.objects);
  EXPECT_EQ(hash_scene(scene, baked->instances()), before);
}

constexpr const char* kEveryKindOfValue = R"(
  "themes": {"a": ["#102030", "#ff3366"], "b": ["#405060"]}, "background": {"theme": 0},
  "theme": [{"frame": 0, "value": "a"}, {"frame": 500, "value": "b", "ease": "InOutSine"}],
  "screen_limit": [{"frame": 0, "value": [4, 3]}, {"frame": 400, "value": [21, 9]}],
  "camera": {"pivot": [0.3, 0.6], "shake": {"speed": 0.7}, "zoom": {"min": 8, "max": 12},
             "rotation": [{"frame": 0, "value": 0}, {"frame": 450, "value": 9, "ease": "OutExpo"}]},
  "player": {"size": {"min": 1, "max": 2, "step": 0.1}},
  "post": {"bloom": {"intensity": {"min": 0, "max": 9}}},
  "objects": [
    {"id": "a", "parent": "@camera", "layer": -2, "salt": 5, "size": [3, 2], "pivot": [0.1, 0.7],
     "position": [{"frame": 0, "value": {"circle": [1, 2], "radius": 3}},
                  {"frame": 333, "value": {"rect": [[0, 0], [5, 5]]}, "ease": "InOutElastic"}],
     "scale": [{"frame": 0, "value": {"from": [1, 2], "to": [2, 3]}},
               {"frame": 555, "value": {"either": [[1, 3], [2, 1]]}, "ease": "OutBounce"}]},
    {"parent": "a", "start": 7, "collider": "circle", "anchor_min": [0.2, 0],
     "delay": {"position": 11}, "inherit": {"rotation": false},
     "rotation": [{"frame": 0, "value": {"min": 0, "max": 1}},
                  {"frame": 444, "value": 7, "relative": true, "ease": {"bezier": [0.3, -1, 0.6, 2]}}],
     "color": [{"frame": 0, "value": {"vertical": [{"theme": 1}, {"min": "#000", "max": "#fff"}]}},
               {"frame": 577, "value": {"radial": [{"from": "#f00", "to": "#00f"}, "#fff"]},
                "ease": "InCirc"}]},
    {"text": "hello", "font_size": {"auto": [0.5, {"min": 1, "max": 2}]},
     "fill": [{"frame": 0, "value": 0}, {"frame": 599, "value": 1, "ease": "InOutBack"}]}])";

// Replays are checked against these bits, so a change here needs a new rules version.
TEST(SceneHash, IsTheSameInEveryBuild) {
  const auto sum_over_time = [](const std::string& hierarchy) {
    Timeline timeline{baked_from(R"("hierarchy": ")" + hierarchy + "\"," + kEveryKindOfValue), {7}};
    Hash64 sum;
    for (int frame = 0; frame < 600; ++frame) sum.value += timeline.scene_hash(frames(frame)).value;
    return sum.hex();
  };
  EXPECT_EQ(sum_over_time("rigid"), "533abb8270f75d35");
  EXPECT_EQ(sum_over_time("affine"), "2f0ec904699698b5");
}

}  // namespace
}  // namespace tutti
