#include <set>

#include <fmt/format.h>

#include "tests/shared/timeline/scenes.hpp"

namespace tutti {
namespace {

constexpr int kRolls = 4000;

// What one object is under each of many seeds.
std::vector<SeenObject> under_many_seeds(const std::string& object) {
  const auto baked = baked_from(R"("objects": [)" + object + "]");
  std::vector<SeenObject> rolls;
  for (std::uint32_t seed = 1; seed <= kRolls; ++seed) {
    Timeline timeline{baked, Seed{seed}};
    const Scene& scene = timeline.sample({});
    rolls.push_back(seen_in(scene, scene.objects.at(0)));
  }
  return rolls;
}

std::vector<Vec2> rolled_points(const std::string& value) {
  std::vector<Vec2> points;
  for (const SeenObject& object : under_many_seeds(R"({"position": )" + value + "}")) {
    points.push_back(object.box.origin);
  }
  return points;
}

template <class T, class Predicate>
double share_where(const std::vector<T>& rolls, Predicate holds) {
  return static_cast<double>(std::ranges::count_if(rolls, holds)) / kRolls;
}

// Its other fields go before it.
constexpr const char* kScattered = R"("position": {"rect": [[0, 0], [1, 1]]}})";

Vec2 scattered_with(const std::string& fields, const std::string& others = "") {
  return last_of(others + "{" + fields + kScattered, 50).box.origin;
}

TEST(Rolls, ANumberIsUniformOverItsRange) {
  const auto baked = baked_from(R"("camera": {"zoom": {"min": 2, "max": 12}})");
  std::array<int, 10> counts{};
  for (std::uint32_t seed = 1; seed <= kRolls; ++seed) {
    ++counts.at(static_cast<std::size_t>(std::floor(Timeline{baked, {seed}}.view({}).size.y - 2)));
  }
  for (const int count : counts) EXPECT_NEAR(count, kRolls / 10.0, 70);
}

TEST(Rolls, ARectRollsEachAxisApart) {
  const std::vector<Vec2> points = rolled_points(R"({"rect": [[-1, 4], [1, 2]]})");
  EXPECT_EQ(share_where(points, [](Vec2 p) { return std::abs(p.x) <= 1 && p.y >= 2 && p.y <= 4; }),
            1);
  EXPECT_NEAR(share_where(points, [](Vec2 p) { return p.x < 0 && p.y < 3; }), 0.25, 0.03);
}

TEST(Rolls, ADiscIsUniformOverItsArea) {
  const std::vector<Vec2> points = rolled_points(R"({"circle": [3, 0], "radius": 2})");
  EXPECT_EQ(share_where(points, [](Vec2 p) { return length(p - Vec2{3, 0}) < 2.00001F; }), 1);
  EXPECT_NEAR(share_where(points, [](Vec2 p) { return length(p - Vec2{3, 0}) < 1; }), 0.25, 0.03);
  EXPECT_NEAR(share_where(points, [](Vec2 p) { return p.x > 3 && p.y < 0; }), 0.25, 0.03);
}

TEST(Rolls, ALineRollsOnceForBothAxes) {
  const std::vector<Vec2> points = rolled_points(R"({"from": [0, 0], "to": [4, -8]})");
  EXPECT_EQ(share_where(points, [](Vec2 p) { return p.y == -2 * p.x; }), 1);
  EXPECT_NEAR(share_where(points, [](Vec2 p) { return p.x < 1; }), 0.25, 0.03);
}

TEST(Rolls, AStepLeavesAMultipleAloneThoughFloatsCannotHoldIt) {
  for (int step = 1; step <= 9; ++step) {
    for (int steps = -20; steps <= 20; ++steps) {
      const std::string value =
          fmt::format(R"({{"min": {0}e-1, "max": {0}e-1, "step": 0.{1}}})", steps * step, step);
      EXPECT_NEAR(scene_at(R"("camera": {"rotation": )" + value + "}", 0).camera.rotation,
                  steps * step / 10.0, 1e-5)
          << value;
    }
  }
}

TEST(Rolls, AStepRoundsDownToAMultipleEvenBelowTheRange) {
  for (const char* value : {R"({"rect": [[1, -3], [5, -1]], "step": 2})",
                            R"({"from": [1, -3], "to": [5, -1], "step": 2})"}) {
    std::set<float> xs;
    std::set<float> ys;
    for (const Vec2 point : rolled_points(value)) {
      xs.insert(point.x);
      ys.insert(point.y);
    }
    EXPECT_EQ(xs, (std::set<float>{0, 2, 4})) << value;
    EXPECT_EQ(ys, (std::set<float>{-4, -2})) << value;
  }
  EXPECT_EQ(scene_at(R"("camera": {"zoom": {"min": 7, "max": 8, "step": 3}})", 0).camera.zoom, 6);
}

TEST(Rolls, EitherTossesOneFairCoin) {
  const std::vector<Vec2> points = rolled_points(R"({"either": [[1, 2], [3, 4]]})");
  EXPECT_EQ(share_where(points, [](Vec2 p) { return p == Vec2{1, 2} || p == Vec2{3, 4}; }), 1);
  EXPECT_NEAR(share_where(points, [](Vec2 p) { return p.x == 1; }), 0.5, 0.03);
}

TEST(Rolls, AColorRollsEachChannelApartOrOnceForAll) {
  const auto is_dark = [](const SeenObject& object) {
    const Color color = object.colors[0];
    return color.r < 0.5F && color.g < 0.5F && color.b < 0.5F && color.a < 0.5F;
  };
  const auto apart = under_many_seeds(R"({"color": {"min": "#00000000", "max": "#ffffffff"}})");
  const auto once = under_many_seeds(R"({"color": {"from": "#00000000", "to": "#ffffffff"}})");
  EXPECT_NEAR(share_where(apart, is_dark), 1.0 / 16, 0.015);
  EXPECT_NEAR(share_where(once, is_dark), 0.5, 0.03);
  EXPECT_EQ(apart[0].colors[0], apart[0].colors[3]);
}

TEST(Rolls, TheColorsOfOneGradientRollApart) {
  const std::string grey = R"({"from": "#000000", "to": "#ffffff"})";
  const SeenObject object = last_of(R"({"color": {"horizontal": [)" + grey + "," + grey + "]}}");
  EXPECT_NE(object.colors[0], object.colors[1]);
}

TEST(Rolls, AKeyIsRolledOnceAndThenBlendsLikeAnyOther) {
  const std::string object = R"({"position": [{"frame": 0, "value": {"rect": [[0, 0], [1, 1]]}},
                                              {"frame": 8, "value": {"rect": [[0, 0], [1, 1]]}}]})";
  const Vec2 first = last_of(object, 0).box.origin;
  const Vec2 last = last_of(object, 8).box.origin;
  EXPECT_NE(first, last);
  EXPECT_EQ(last_of(object, 2).box.origin, mix(first, last, 0.25F));
  EXPECT_EQ(last_of(object, 300).box.origin, last);
}

TEST(Rolls, LayerStartSaltAndTrackEachChangeARoll) {
  const std::set<float> rolls{scattered_with("").x,
                              scattered_with(R"("layer": 1,)").x,
                              scattered_with(R"("layer": -1,)").x,
                              scattered_with(R"("salt": 1,)").x,
                              scattered_with(R"("salt": -1,)").x,
                              scattered_with(R"("start": 1,)").x,
                              last_of(R"({"size": {"rect": [[0, 0], [1, 1]]}})").box.x_axis.x};
  EXPECT_EQ(rolls.size(), 7);
}

TEST(Rolls, NothingElseDoes) {
  EXPECT_EQ(scattered_with(R"("id": "b", "duration": 99, "shape": "circle",)", "{}, {},"),
            scattered_with(""));
  EXPECT_EQ(scattered_with(R"("parent": "a", "layer": 1, "salt": 3,)",
                           R"({"id": "a", "layer": 2, "salt": 4},)"),
            scattered_with(R"("layer": 3, "salt": 7,)"));
}

TEST(Rolls, ACopyOfAPrefabRollsByItsStartInLevelTime) {
  const Scene scene = scene_at(std::string{R"("prefabs": {"p": {"objects": [{"start": 3,)"} +
                                   kScattered + R"(]}}, "objects": [{"prefab": "p", "start": 4}])",
                               50);
  EXPECT_EQ(scene.objects.at(1).box.origin, scattered_with(R"("start": 7,)"));
}

TEST(Rolls, ACheckpointsPositionIsRolledFromTheSeed) {
  const auto baked = baked_from(R"("checkpoints": [{"frame": 0, "position": [1, 2]},
      {"frame": 9, "position": {"from": [5, 0], "to": [6, 0]}}])");
  EXPECT_EQ((Timeline{baked, {1}}.checkpoint_position(0)), (Vec2{1, 2}));
  const Vec2 rolled = Timeline{baked, {1}}.checkpoint_position(1);
  EXPECT_NEAR(rolled.x, 5.5, 0.5);
  EXPECT_NE((Timeline{baked, {2}}.checkpoint_position(1)), rolled);
}

}  // namespace
}  // namespace tutti
