#include "shared/level/repeat.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "shared/level/traps.hpp"
#include "shared/level_io/level_export.hpp"
#include "shared/level_io/load.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/packed/packed.hpp"
#include "shared/sim/lethal_checkpoints.hpp"
#include "shared/timeline/timeline.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kShot = R"("shot": {"objects": [
  {"id": "ball", "start": 2, "duration": 90, "collider": "circle", "size": {"from": [1, 1], "to": [2, 2]},
   "position": [{"frame": 0, "value": [1, 0]}, {"frame": 90, "value": [9, 0], "ease": "OutQuad"}]},
  {"id": "tail", "parent": "ball", "start": 2, "salt": 1, "rotation": {"min": 0, "max": 3}}]})";

Result<LoadedLevel> with_shots(const std::string& objects, const std::string& more = "",
                               int version = 2) {
  Diagnostics found;
  return parse_level(
      fmt::format(
          R"({{"tutti": {}, "length": 600, {} "prefabs": {{{}, "none": {{}}}}, "objects": [{}]}})",
          version, more, kShot, objects),
      found);
}

std::string fault_of_repeat(const std::string& axes) {
  const auto loaded = with_shots(R"({"id": "p", "prefab": "shot", "repeat": )" + axes + "}");
  return loaded ? "" : loaded.error().message;
}

Timeline timeline_of(const Result<LoadedLevel>& loaded) {
  if (!loaded) throw std::runtime_error(loaded.error().message);
  return {std::make_shared<const BakedLevel>(loaded->level), Seed{7}};
}

std::map<std::string, SceneObject> objects_at(Timeline& timeline, double frame) {
  std::map<std::string, SceneObject> objects;
  for (SceneObject object : timeline.sample(frames(frame)).objects) {
    object.look = 0;
    objects[instance_id(timeline.baked().instances(), object.instance)] = object;
  }
  return objects;
}

TEST(Repeat, APlacementEqualsItsCopiesWrittenOutByHand) {
  for (const char* hierarchy : {R"("hierarchy": "rigid",)", R"("hierarchy": "affine",)"}) {
    const std::string placement =
        R"({"id": "p", "start": 10, "duration": 200, "salt": 5, "position": [1, 2], "rotation": 0.3, )";
    Timeline repeated = timeline_of(with_shots(placement + R"("prefab": "shot", "repeat": [
      {"count": 3, "every": 7.5, "position": [2, -1], "scale": [0.5, 2]},
      {"count": 4, "every": 1, "rotation": 0.25}]})",
                                               hierarchy));
    std::string by_hand = placement + R"("shape": "none"})";
    const std::array x_scales{1.0, 0.5, 0.25};
    for (int i = 0; i < 3; ++i) {
      const std::int32_t outer = salt_of_copy(5, i);
      const auto added = [](std::int64_t total, std::int64_t above) {
        return static_cast<std::int32_t>(total - above);
      };
      by_hand += fmt::format(
          R"(, {{"id": "p/{}", "parent": "p", "shape": "none", "start": {}, "salt": {},
                               "position": [{}, {}], "scale": [{}, {}]}})",
          i, 10 + 7.5 * i, added(outer, 5), 2 * i, -i, x_scales.at(i), 1 / x_scales.at(i));
      for (int j = 0; j < 4; ++j) {
        by_hand +=
            fmt::format(R"(, {{"id": "p/{0}/{1}", "parent": "p/{0}", "prefab": "shot",
                                 "start": {2}, "salt": {3}, "rotation": {4}}})",
                        i, j, 10 + 7.5 * i + j, added(salt_of_copy(outer, j), outer), 0.25 * j);
      }
    }
    Timeline written = timeline_of(with_shots(by_hand, hierarchy, 1));

    ASSERT_EQ(objects_at(repeated, 40).size(), 1 + 3 + 3 * 4 * 3);
    for (int step = 0; step < 103; ++step) {
      const double frame = 2.25 * step;
      ASSERT_EQ(objects_at(repeated, frame), objects_at(written, frame)) << frame;
      ASSERT_EQ(repeated.scene_hash(frames(frame)), written.scene_hash(frames(frame))) << frame;
    }
  }
}

TEST(Repeat, EachCopyRollsItsOwnValuesEvenWithinAnotherRepeat) {
  Diagnostics found;
  const auto loaded = parse_level(fmt::format(R"({{"tutti": 2, "length": 99, "prefabs": {{{},
    "ring": {{"objects": [{{"id": "r", "prefab": "shot", "repeat": [{{"count": 6}}, {{"count": 6}}]}}]}}}},
    "objects": [{{"id": "p", "prefab": "ring", "repeat": [{{"count": 6}}]}}]}})",
                                              kShot),
                                  found);
  Timeline timeline = timeline_of(loaded);
  std::set<float> sizes;
  for (const auto& [id, object] : objects_at(timeline, 5)) {
    if (id.ends_with("/ball")) sizes.insert(object.box.x_axis.x);
  }
  EXPECT_EQ(sizes.size(), 6 * 6 * 6);
  EXPECT_TRUE(objects_at(timeline, 5).contains("p/5/r/0/3/ball"));
  EXPECT_TRUE(find_traps(*loaded->level).empty());
}

TEST(Repeat, AnObjectCanHangOnACopyOrOnItsGroup) {
  const std::string ring =
      R"({"id": "p", "prefab": "shot", "repeat": [{"count": 3, "position": [0, 2]}, {"count": 2, "position": [5, 0]}]},)";
  Timeline timeline = timeline_of(
      with_shots(ring + R"({"id": "a", "parent": "p/2/1/ball"}, {"id": "b", "parent": "p/1"})"));
  EXPECT_EQ(objects_at(timeline, 2).at("a").box.origin, (Vec2{6, 4}));
  EXPECT_EQ(objects_at(timeline, 2).at("b").box.origin, (Vec2{0, 2}));
  for (const char* wrong : {"p/ball", "p/3/0/ball", "p/01/0/ball", "p/1/ball", "p/1/"}) {
    const auto loaded = with_shots(ring + fmt::format(R"({{"parent": "{}"}})", wrong));
    EXPECT_THAT(loaded ? "" : loaded.error().message, HasSubstr("unknown parent")) << wrong;
  }
  EXPECT_THAT(with_shots(ring + R"({"id": "p/0/1/ball"})").error().message,
              HasSubstr("duplicate id"));
}

TEST(Repeat, ItIsCountedAgainstTheLimitsBeforeItIsExpanded) {
  EXPECT_THAT(
      fault_of_repeat(R"([{"count": 2147483647}, {"count": 2147483647}, {"count": 2147483647}])"),
      HasSubstr("more than 1000000 objects"));
  EXPECT_THAT(fault_of_repeat(R"([{"count": 333334}])"), HasSubstr("more than 1000000 objects"));
  EXPECT_EQ(fault_of_repeat(R"([{"count": 333333}])"), "");
  EXPECT_FALSE(with_shots(R"({"prefab": "none", "repeat": [{"count": 1000}, {"count": 1000}]})"));
}

TEST(Repeat, EachFaultIsNamed) {
  EXPECT_THAT(fault_of_repeat(R"([{"count": 0}])"),
              HasSubstr("repeat[0].count: a count must be 1 or more"));
  EXPECT_THAT(fault_of_repeat(R"([{"count": 2.5}])"), HasSubstr("repeat[0].count"));
  EXPECT_THAT(fault_of_repeat(R"([{"every": 2}])"), HasSubstr("'count' is missing"));
  EXPECT_THAT(fault_of_repeat(R"([{"count": 200, "scale": 10}])"),
              HasSubstr("scale would not be finite"));
  EXPECT_THAT(fault_of_repeat(R"([{"count": 9, "every": 1e9}])"), HasSubstr("frames away"));
  EXPECT_THAT(fault_of_repeat(R"([{"count": 1}, {"count": 1}, {"count": 1}, {"count": 1}])"),
              HasSubstr("at most 3 axes"));
  EXPECT_THAT(with_shots(R"({"repeat": [{"count": 2}]})").error().message,
              HasSubstr("places a prefab"));
}

TEST(Repeat, DegreesAndCopiesThatComeTooLateAreWarnedOf) {
  const auto loaded = with_shots(
      R"({"prefab": "shot", "duration": 90, "repeat": [{"count": 4, "every": 30, "rotation": 45}]})");
  std::vector<std::string> paths;
  for (const Diagnostic& trap : find_traps(*loaded->level)) paths.push_back(trap.path);
  EXPECT_THAT(paths, ElementsAre("objects[0].duration", "objects[0].repeat[0].rotation"));
}

TEST(Repeat, OnlyALevelThatUsesItIsOfVersionTwo) {
  const std::string repeated =
      R"({"prefab": "shot", "repeat": [{"count": 2, "every": -3, "scale": 2}]})";
  const LoadedLevel loaded = *with_shots(repeated);
  Diagnostics found;
  EXPECT_THAT(write_level_json(*loaded.level), HasSubstr(R"("tutti": 2)"));
  EXPECT_EQ(parse_level(write_level_json(*loaded.level), found)->id, loaded.id);
  EXPECT_EQ(*unpack_level(pack_level(*loaded.level, {}), 1 << 20)->level, *loaded.level);
  EXPECT_EQ(
      with_shots(R"({"prefab": "shot", "Repeat": {"count": "2", "every": -3, "scale": [2, 2]}})")
          ->id,
      loaded.id);
  EXPECT_THAT(with_shots(repeated, "", 1).error().message, HasSubstr(R"(must say "tutti": 2)"));

  const LoadedLevel plain = *with_shots(R"({"prefab": "shot", "repeat": []})");
  EXPECT_NE(plain.id, loaded.id);
  EXPECT_THAT(write_level_json(*plain.level), HasSubstr(R"("tutti": 1)"));
  EXPECT_EQ(with_shots(R"({"prefab": "shot", "repeat": true})", R"("editor": "vim",)", 1)->id,
            plain.id);
}

constexpr const char* kNotes =
    R"("editor": {"markers": [{"frame": 90, "name": "Drop"}, {"frame": 3}],
  "tempo": [{"frame": 12, "bpm": 140, "beats_per_bar": 7, "beat_note": 8}]},)";

TEST(EditorNotes, AreKeptInTheFileButStayOutOfTheIdTheVersionAndThePackedForm) {
  const LoadedLevel plain = *with_shots("");
  const LoadedLevel noted = *with_shots("", kNotes, 1);
  Diagnostics found;
  EXPECT_EQ(noted.id, plain.id);
  EXPECT_EQ(pack_level(*noted.level, {}), pack_level(*plain.level, {}));
  EXPECT_THAT(write_level_json(*noted.level), HasSubstr(R"("tutti": 1)"));
  EXPECT_EQ(parse_level(write_level_json(*noted.level), found)->level->editor,
            (EditorNotes{{{frames(3), ""}, {frames(90), "Drop"}}, {{frames(12), 140, 7, 8}}}));
  EXPECT_THAT(with_shots("", R"("editor": {"tempo": [{"frame": 0, "bpm": 0}]},)").error().message,
              HasSubstr("editor.tempo[0].bpm"));
}

TEST(Export, OneFileHoldsTheLevelItsNotesAndItsMedia) {
  const ScratchFolder folder;
  folder.write("mine/歌 1/ünï.bin", "not a song, but its bytes count");
  const auto file = folder.write(
      "mine/level.json",
      fmt::format(R"({{"tutti": 1, "length": 60, {} "music": "歌 1/ünï.bin"}})", kNotes));
  const LoadedLevel loaded = *load_level(file);
  ASSERT_TRUE(export_level(loaded, folder.path() / "out.zip"));
  std::filesystem::remove_all(file.parent_path());

  const Result<LoadedLevel> again = load_level(folder.path() / "out.zip");
  ASSERT_TRUE(again) << again.error().message;
  EXPECT_EQ(*again->level, *loaded.level);
  EXPECT_EQ(*again->media, *loaded.media);

  const LoadedLevel stripped = *unpack_level(pack_level(*loaded.level, {}), 1 << 20);
  EXPECT_THAT(export_level(stripped, folder.path() / "x.zip").error().message,
              HasSubstr("came without"));
}

TEST(LethalCheckpoints, OneIsFoundOnlyWhereAReturningPlayerIsHit) {
  const auto lethal = [](const std::string& hazard, const std::string& more = "") {
    const auto loaded = with_shots(
        R"({"id": "wall", "collider": "square", "size": [2, 2], )" + hazard + "}",
        more +
            R"("checkpoints": [{"frame": 10, "position": [0, 4]}, {"frame": 100, "position": [5, 0]}],)");
    std::string found;
    for (const Diagnostic& entry :
         find_lethal_checkpoints(std::make_shared<BakedLevel>(loaded->level)))
      found += entry.path + ": " + entry.message;
    return found;
  };
  EXPECT_THAT(lethal(R"("position": [5, 0])"),
              testing::StartsWith("checkpoints[1].position: a player who returns at this "
                                  "checkpoint is hit at once by 'wall'"));
  EXPECT_NE(lethal(R"("position": {"either": [[5, 0], [-5, 0]]})"), "");
  EXPECT_EQ(lethal(R"("position": [7, 0])"), "");
  EXPECT_EQ(lethal(R"("position": [5, 0], "duration": 110)"), "");
  EXPECT_EQ(lethal(R"("position": [5, 0])", R"("player": {"collision": false},)"), "");
}

}  // namespace
}  // namespace tutti
