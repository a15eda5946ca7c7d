#include "tests/shared/timeline/scenes.hpp"

namespace tutti {
namespace {

TEST(LevelTracks, HasTheFormatsDefaults) {
  const Scene scene = scene_at(R"("objects": [])", 0);
  EXPECT_EQ(scene.background, kBlack);
  EXPECT_EQ(scene.theme[63], kWhite);
  EXPECT_EQ(scene.player, (PlayerRules{1, 1, true, true, true}));
  EXPECT_EQ(scene.camera.zoom, 10);
  EXPECT_EQ(scene.camera.shake, Vec2{});
  EXPECT_EQ(scene.camera.view, (View{{0, 0}, {1, 0}, {160.0F / 9, 10}}));
  EXPECT_TRUE(scene.post.empty());
}

TEST(Themes, SlotsAreReadFromTheBlendOfThatInstant) {
  const Scene scene = scene_at(R"("themes": {"a": ["#000000", "#ff0000"], "b": ["#0000ff"]},
      "theme": [{"frame": 0, "value": "a"}, {"frame": 10, "value": "b", "ease": "InQuad"}],
      "background": {"theme": 0}, "objects": [{"start": 4, "color": {"theme": 1, "alpha": 0.5}}])",
                               5);
  EXPECT_TRUE(is_near(scene.background, {0, 0, 0.25F, 1}));
  EXPECT_TRUE(is_near(scene.looks.at(0).colors[3], {1, 0.25F, 0.25F, 0.5F}));
  EXPECT_EQ(scene.theme[2], kWhite);
}

TEST(CameraTracks, ThePivotIsThePointOfTheViewThatStaysAtThePosition) {
  const Scene scene = scene_at(
      R"("camera": {"position": [1, 2], "zoom": 9, "pivot": [0, 0], "rotation": 1.5707963})", 0);
  EXPECT_EQ(scene.camera.view.size, (Vec2{16, 9}));
  EXPECT_TRUE(is_near(scene.camera.view.center, {-3.5F, 10}));
}

TEST(CameraTracks, TheViewHasTheNarrowestRatioAndSixteenToNineForNone) {
  const auto width = [](const std::string& limit, double frame = 0) {
    return scene_at(R"("camera": {"zoom": 9}, "screen_limit": )" + limit, frame).camera.view.size.x;
  };
  EXPECT_EQ(width("[4, 3]"), 12);
  EXPECT_EQ(width(R"({"min": [1, 1], "max": [21, 9]})"), 9);
  EXPECT_EQ(width(R"("none")"), 16);
  EXPECT_EQ(width(R"([{"frame": 0, "value": [1, 1]}, {"frame": 10, "value": [3, 1]}])", 5), 18);
  EXPECT_EQ(width(R"([{"frame": 0, "value": [1, 1]}, {"frame": 10, "value": "none"}])", 5), 9);
}

TEST(CameraTracks, AShakeRoamsWithinItsAmplitudeAndLeavesTheViewAlone) {
  Timeline timeline{baked_from(R"("camera": {"shake": {"intensity": 2, "x": 1, "y": 0.25}})"), {1}};
  Vec2 low;
  Vec2 high;
  for (int frame = 0; frame < 600; ++frame) {
    const Camera& camera = timeline.sample(frames(frame)).camera;
    low = {min_of(low.x, camera.shake.x), min_of(low.y, camera.shake.y)};
    high = {max_of(high.x, camera.shake.x), max_of(high.y, camera.shake.y)};
    ASSERT_EQ(camera.view.center, Vec2{});
  }
  for (const float reach : {-low.x / 2, high.x / 2, -low.y / 0.5F, high.y / 0.5F}) {
    EXPECT_GT(reach, 0.9);
    EXPECT_LE(reach, 1);
  }
}

TEST(CameraTracks, AShakeOfTwiceTheSpeedRunsTwiceAsFast) {
  const auto offset = [](const std::string& speed, double frame) {
    return scene_at(R"("camera": {"shake": {"speed": )" + speed + "}}", frame).camera.shake;
  };
  EXPECT_TRUE(is_near(offset("2", 7), offset("1", 14)));
  EXPECT_FALSE(is_near(offset("2", 7), offset("1", 7)));
  EXPECT_EQ(offset("0", 7), Vec2{});
}

TEST(CameraTracks, ACameraThatOverflowsIsTheDefaultOne) {
  const Camera plain = scene_at(R"("objects": [])", 0).camera;
  EXPECT_EQ(scene_at(R"("camera": {"zoom": 3e38})", 0).camera, plain);
  const std::string spinning =
      R"("camera": {"rotation": [{"frame": 0, "value": -3e38}, {"frame": 9, "value": 3e38}]})";
  EXPECT_EQ(scene_at(spinning, 5).camera, plain);
}

TEST(PlayerRulesTracks, NumbersBlendWhileASwitchHoldsUntilItsNextKey) {
  const std::string level = R"("player": {"speed": 2, "visible": false,
      "size": [{"frame": 0, "value": 1}, {"frame": 20, "value": 3}],
      "control": [{"frame": 5, "value": false}, {"frame": 20, "value": true}]})";
  EXPECT_EQ(scene_at(level, 0).player, (PlayerRules{1, 2, false, false, true}));
  EXPECT_EQ(scene_at(level, 15).player, (PlayerRules{2.5F, 2, false, false, true}));
  EXPECT_EQ(scene_at(level, 20).player, (PlayerRules{3, 2, false, true, true}));
}

TEST(PlayerRulesTracks, AnOvershootNeverMakesASizeNegative) {
  const std::string level = R"("player": {"size": [{"frame": 0, "value": 1},
      {"frame": 10, "value": 0, "ease": "OutBack"}]})";
  EXPECT_EQ(scene_at(level, 5).player.size, 0);
}

TEST(PostTracks, ParametersBlendAndFlagsHold) {
  const Scene scene = scene_at(R"("post": {"vignette": [
      {"frame": 0, "value": {"intensity": 0}},
      {"frame": 10, "value": {"intensity": 1, "color": "#ff0000", "center": [1, 0],
                              "rounded": true}}]})",
                               5);
  ASSERT_EQ(scene.post.size(), 1);
  EXPECT_EQ(scene.post[0].effect, PostEffect::vignette);
  const std::vector<PostSetting> expected{Color{0.5F, 0, 0, 1}, Vec2{0.75F, 0.25F}, 0.5F, 0.5F,
                                          false};
  EXPECT_TRUE(scene.post[0].parameters == expected);
}

TEST(PostTracks, AnEffectIsOffFromAKeyThatSaysSoAndStaysInItsRange) {
  const std::string level = R"("post": {"motion_blur": [{"frame": 0, "value": {"intensity": 0}},
      {"frame": 10, "value": {"intensity": 1, "enabled": false}, "ease": "OutBack"}]})";
  EXPECT_EQ(std::get<float>(scene_at(level, 5).post.at(0).parameters[0]), 1);
  EXPECT_TRUE(scene_at(level, 10).post.empty());
}

TEST(PostTracks, CurvesBlendOnlyIfTheyHaveEqualCountsOfPoints) {
  const Scene scene = scene_at(R"("post": {"color_curves": [
      {"frame": 0, "value": {"master": [[0, 0], [1, 1]], "red": [[0, 0], [1, 1]]}},
      {"frame": 10, "value": {"master": [[0, 1], [1, 1]]}}]})",
                               5);
  EXPECT_EQ(std::get<Curve>(scene.post.at(0).parameters[0]), (Curve{{0, 0.5F}, {1, 1}}));
  EXPECT_EQ(std::get<Curve>(scene.post.at(0).parameters[1]), (Curve{{0, 0}, {1, 1}}));
}

TEST(ScreenLimits, BlendAsRatiosHoweverTheyAreSpelled) {
  for (const std::string wide : {"[2, 1]", "[32, 16]"}) {
    const std::string keys = R"("screen_limit": [{"frame": 0, "value": )" + wide +
                             R"(}, {"frame": 10, "value": [1, 1]}])";
    EXPECT_EQ(scene_at(keys, 5).camera.view.size, (Vec2{15, 10})) << wide;
  }
}

}  // namespace
}  // namespace tutti
