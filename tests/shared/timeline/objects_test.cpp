#include "tests/shared/timeline/scenes.hpp"

namespace tutti {
namespace {

constexpr Color kRed{1, 0, 0, 1};
constexpr Color kGreen{0, 1, 0, 1};
constexpr Color kBlue{0, 0, 1, 1};

float x_at(const std::string& keys, double frame) {
  return last_of(R"({"duration": 1e6, "position": [)" + keys + "]}", frame).box.origin.x;
}

Affine affine_box(const std::string& objects, double frame = 0) {
  return scene_at(R"("hierarchy": "affine", "objects": [)" + objects + "]", frame)
      .objects.back()
      .box;
}

SceneText text_with(const std::string& tracks, double frame) {
  return scene_at(R"("objects": [{"text": "hi", )" + tracks + "}]", frame).texts.at(0);
}

TEST(Objects, AnEmptyOneIsAHarmlessWhiteUnitSquare) {
  const SeenObject object = last_of("{}");
  EXPECT_EQ(object.box, Affine{});
  EXPECT_TRUE(object.drawn);
  EXPECT_FALSE(object.hurts);
  EXPECT_EQ(object.colors, (CornerColors{kWhite, kWhite, kWhite, kWhite}));
  EXPECT_EQ(object.uv, Uv{});
}

TEST(Objects, ASpanIncludesItsStartButNotItsEnd) {
  const std::string level = R"("objects": [{"start": 10, "duration": 5}, {"start": 590}])";
  for (const double frame : {10.0, 14.99999, 599.99999}) {
    EXPECT_EQ(scene_at(level, frame).objects.size(), 1) << frame;
  }
  for (const double frame : {9.99999, 15.0, 600.0}) {
    EXPECT_TRUE(scene_at(level, frame).objects.empty()) << frame;
  }
}

TEST(Objects, WhatIsDrawnAndWhatHurtsAreIndependent) {
  const SeenObject unseen = last_of(R"({"shape": "none", "collider": "circle"})");
  EXPECT_FALSE(unseen.drawn);
  EXPECT_TRUE(unseen.hurts);
}

TEST(Objects, APlacementIsNotDrawnAndNeitherItNorATextHurts) {
  const Scene scene = scene_at(R"("prefabs": {"p": {"objects": [{"collider": "square"}]}},
      "objects": [{"prefab": "p", "collider": "square"}, {"text": "a", "collider": "square"}])",
                               0);
  ASSERT_EQ(scene.objects.size(), 3);
  EXPECT_FALSE(scene.objects[0].drawn || scene.objects[0].hurts);
  EXPECT_TRUE(scene.objects[1].drawn && scene.objects[1].hurts);
  EXPECT_TRUE(scene.objects[2].drawn && !scene.objects[2].hurts);
}

TEST(Objects, OneThatHurtsWhenOpaqueIsSafeThroughoutAFade) {
  const std::string fading = R"({"collider": "square", "hurts_when": "opaque", "color": [
      {"frame": 0, "value": "#ff0000"}, {"frame": 10, "value": "#00ff00"},
      {"frame": 20, "value": {"vertical": ["#00ff00", "#00ff0000"]}}]})";
  EXPECT_TRUE(last_of(fading, 3.3).hurts);
  EXPECT_TRUE(last_of(fading, 10).hurts);
  EXPECT_FALSE(last_of(fading, 10.01).hurts);
}

TEST(Objects, OneThatIsNotFiniteIsNowhereAndHarmless) {
  const SeenObject object = last_of(R"({"id": "a", "scale": [1e30, 1]},
      {"parent": "a", "scale": [1e30, 1], "collider": "square"})");
  EXPECT_FALSE(object.drawn || object.hurts);
  EXPECT_EQ(object.box, (Affine{{0, 0}, {0, 0}, {0, 0}}));
}

TEST(Tracks, AValueHoldsOutsideItsKeysAndIsContinuousBetweenThem) {
  const std::string keys = R"({"frame": 20, "value": [8, 0]}, {"frame": 10, "value": [4, 0]})";
  EXPECT_EQ(x_at(keys, 0), 4);
  EXPECT_EQ(x_at(keys, 12.5), 5);
  EXPECT_EQ(x_at(keys, 500), 8);
}

TEST(Tracks, TheEaseIsTheLaterKeys) {
  EXPECT_EQ(x_at(R"({"frame": 0, "value": [0, 0], "ease": "OutQuad"},
                    {"frame": 10, "value": [8, 0], "ease": "InQuad"})",
                 5),
            2);
}

TEST(Tracks, ExactlyOnAKeyTheValueIsThatKeys) {
  const std::string keys = R"({"frame": 0, "value": [1e9, 0]}, {"frame": 1.5, "value": [0.1, 0]},
      {"frame": 3, "value": [-3e38, 0]}, {"frame": 4, "value": [3e38, 0]})";
  EXPECT_EQ(x_at(keys, 1.5), 0.1F);
  EXPECT_EQ(x_at(keys, 3), -3e38F);
}

TEST(Tracks, ConstantJumpsOnTheLaterKeysFrameHoweverFarOffThatIs) {
  const std::string keys =
      R"({"frame": 0, "value": [1, 0]}, {"frame": 800000, "value": [2, 0], "ease": "Constant"})";
  EXPECT_EQ(x_at(keys, 799'999.999995), 1);
  EXPECT_EQ(x_at(keys, 800'000), 2);
}

TEST(Tracks, AnEaseMayOvershoot) {
  EXPECT_NEAR(x_at(R"({"frame": 0, "value": [0, 0]},
                      {"frame": 10, "value": [1, 0], "ease": "OutBack"})",
                   5),
              1.0876975, 1e-6);
}

TEST(Tracks, MovingAnObjectToHourThreeCarriesItsAnimationBitForBit) {
  const std::string rest = R"(, "duration": 9, "position": [{"frame": 0, "value": [0, 0]},
      {"frame": 7, "value": [3, 1], "ease": "InOutSine"}]})";
  EXPECT_EQ(last_of(R"({"start": 648000)" + rest, 648'002.25).box,
            last_of(R"({"start": 0)" + rest, 2.25).box);
}

TEST(Tracks, RelativeKeysAddUpUntilAnAbsoluteOne) {
  const std::string keys = R"({"frame": 0, "value": [1, 0], "relative": true},
      {"frame": 10, "value": [2, 0], "relative": true},
      {"frame": 20, "value": [4, 0], "relative": true}, {"frame": 30, "value": [10, 0]},
      {"frame": 40, "value": [1, 0], "relative": true})";
  EXPECT_EQ(x_at(keys, 0), 1);
  EXPECT_EQ(x_at(keys, 15), 5);
  EXPECT_EQ(x_at(keys, 40), 11);
}

TEST(Tracks, AnglesTurnCounterClockwiseAndAreNeverWrapped) {
  const std::string twice =
      R"({"rotation": [{"frame": 0, "value": 0}, {"frame": 80, "value": 12.566371}]})";
  EXPECT_TRUE(is_near(last_of(twice, 10).box.x_axis, {0, 1}));
  EXPECT_TRUE(is_near(last_of(twice, 60).box.x_axis, {-1, 0}));
}

TEST(RigidHierarchy, ABoxTurnsAndGrowsAboutItsPivot) {
  const SeenObject object = last_of(R"({"position": [1, 1], "rotation": 1.5707963,
      "size": [2, 1], "scale": [2, 3], "pivot": [0, 0], "anchor_max": [9, 9]})");
  EXPECT_TRUE(is_near(object.box.point({-0.5F, -0.5F}), {1, 1}));
  EXPECT_TRUE(is_near(object.box.point({0.5F, 0.5F}), {-2, 5}));
}

TEST(RigidHierarchy, ScaleReachesAChildButSizeOnlyMovesItsAnchor) {
  const SeenObject child = last_of(R"(
      {"id": "a", "position": [2, 0], "rotation": 1.5707963, "scale": [2, 1], "size": [4, 2]},
      {"parent": "a", "position": [1, 0], "anchor_min": [1, 0.5], "anchor_max": [1, 0.5]})");
  EXPECT_TRUE(is_near(child.box, {{0, 2}, {-1, 0}, {2, 6}}));
}

TEST(RigidHierarchy, SpreadAnchorsStretchAChildOverItsParent) {
  const SeenObject child = last_of(R"({"id": "a", "size": [4, 2], "pivot": [0, 1]},
      {"parent": "a", "size": [0, 0], "anchor_min": [0, 0], "anchor_max": [1, 1],
       "pivot": [0.25, 0]})");
  EXPECT_TRUE(is_near(child.box, {{4, 0}, {0, 2}, {2, -1}}));
}

TEST(Hierarchies, AnUnevenScaleShearsAChildOnlyInTheAffineOne) {
  const std::string objects =
      R"({"id": "a", "scale": [2, 1]}, {"parent": "a", "rotation": 0.9272952})";
  EXPECT_TRUE(is_near(last_of(objects).box, {{1.2F, 1.6F}, {-0.8F, 0.6F}, {0, 0}}));
  EXPECT_TRUE(is_near(affine_box(objects), {{1.2F, 0.8F}, {-1.6F, 0.6F}, {0, 0}}));
}

TEST(Hierarchies, AgreeWhileScalesAreEven) {
  const std::string objects = R"(
      {"id": "a", "position": [1, 2], "rotation": 1, "scale": [2, 2], "size": [3, 1]},
      {"id": "b", "parent": "a", "rotation": 2, "anchor_min": [0, 0], "pivot": [1, 0]},
      {"parent": "b", "position": [1, 0], "anchor_max": [1, 1], "scale": [1, 3]})";
  EXPECT_TRUE(is_near(affine_box(objects), last_of(objects).box));
}

TEST(AffineHierarchy, AMaskFiltersOnlyTheDirectParent) {
  const std::string parents = R"({"id": "a", "position": [10, 0], "scale": [2, 2]},
      {"id": "b", "parent": "a", "position": [1, 0], "scale": [3, 3], "rotation": 1.5707963},)";
  const auto without = [&](const std::string& part) {
    return affine_box(parents + R"({"parent": "b", "inherit": {")" + part + R"(": false}})");
  };
  EXPECT_TRUE(is_near(without("position"), {{0, 6}, {-6, 0}, {10, 0}}));
  EXPECT_TRUE(is_near(without("scale"), {{0, 2}, {-2, 0}, {12, 0}}));
  EXPECT_TRUE(is_near(without("rotation"), {{6, 0}, {0, 6}, {12, 0}}));
}

TEST(AffineHierarchy, EachLinkHasItsOwnDelayAndTheyDoNotAddUp) {
  const std::string objects = R"(
      {"id": "a", "position": [{"frame": 0, "value": [0, 0]}, {"frame": 16, "value": [16, 0]}]},
      {"id": "b", "parent": "a", "delay": {"position": 1},
       "position": [{"frame": 0, "value": [0, 0]}, {"frame": 16, "value": [0, 16]}],
       "scale": [{"frame": 0, "value": [0, 1]}, {"frame": 16, "value": [16, 1]}],
       "rotation": [{"frame": 6, "value": 0}, {"frame": 7, "value": 1}]},
      {"parent": "b", "delay": {"position": 2, "scale": 3, "rotation": 4}})";
  EXPECT_TRUE(is_near(affine_box(objects, 10), {{7, 0}, {0, 1}, {9, 8}}));
}

TEST(AffineHierarchy, AParentThatIsNoLongerAliveStillMovesWhatOutlivesIt) {
  const std::string objects = R"({"id": "a", "duration": 5,
       "position": [{"frame": 0, "value": [0, 0]}, {"frame": 16, "value": [16, 0]}]},
      {"parent": "a", "outlive_parent": true})";
  EXPECT_EQ(affine_box(objects, 8).origin.x, 8);
  EXPECT_EQ(affine_box(objects, 99).origin.x, 16);
}

TEST(Hierarchies, AChildOfTheCameraPinsToTheUnshakenViewWhateverItsMask) {
  for (const std::string hierarchy : {"rigid", "affine"}) {
    const Scene scene = scene_at(R"("hierarchy": ")" + hierarchy + R"(",
        "camera": {"position": [1, 2], "zoom": 18, "rotation": 1.5707963, "shake": {}},
        "objects": [{"parent": "@camera", "anchor_min": [1, 1], "anchor_max": [1, 1],
                     "inherit": {"position": false}}])",
                                 7);
    EXPECT_TRUE(is_near(scene.objects.at(0).box, {{0, 1}, {-1, 0}, {-8, 18}})) << hierarchy;
  }
}

TEST(Colors, EachLayoutExpandsToFourCorners) {
  const auto corners = [](const std::string& paint) {
    return last_of(R"({"color": )" + paint + "}").colors;
  };
  EXPECT_EQ(corners(R"({"vertical": ["#ff0000", "#0000ff"]})"),
            (CornerColors{kRed, kRed, kBlue, kBlue}));
  EXPECT_EQ(corners(R"({"horizontal": ["#ff0000", "#0000ff"]})"),
            (CornerColors{kRed, kBlue, kRed, kBlue}));
  EXPECT_EQ(corners(R"({"corners": ["#ff0000", "#00ff00", "#0000ff", "#000000"]})"),
            (CornerColors{kRed, kGreen, kBlue, kBlack}));
}

TEST(Colors, UnlikeLayoutsBlendCornerByCorner) {
  const std::string object = R"({"color": [
      {"frame": 0, "value": {"vertical": ["#ff0000", "#0000ff"]}},
      {"frame": 10, "value": {"horizontal": ["#ff0000", "#00ff00"]}}]})";
  EXPECT_EQ(last_of(object, 5).colors,
            (CornerColors{kRed, {0.5F, 0.5F, 0, 1}, {0.5F, 0, 0.5F, 1}, {0, 0.5F, 0.5F, 1}}));
}

constexpr const char* kRadial = R"({"radial": ["#ff0000", "#0000ff"], "length": 2})";

std::string blend_of(const std::string& from, const std::string& to) {
  return R"({"color": [{"frame": 0, "value": )" + from + R"(}, {"frame": 8, "value": )" + to +
         "}]}";
}

TEST(Colors, GradientsOfOneKindBlendTheirAngleAndLength) {
  const std::string object =
      blend_of(R"({"angled": ["#ff0000", "#0000ff"], "length": 2})",
               R"({"angled": ["#ff0000", "#0000ff"], "angle": 3, "length": 4})");
  EXPECT_EQ(last_of(object, 4).gradient, (Gradient{Gradient::Kind::angled, 1.5F, 3}));
  EXPECT_EQ(last_of(object, 4).colors, (CornerColors{kRed, kBlue, kRed, kBlue}));
}

TEST(Colors, AGradientKeepsItsShapeWhileItFadesToOrFromAFlatColour) {
  const Gradient radial{Gradient::Kind::radial, 0, 2};
  EXPECT_EQ(last_of(blend_of(kRadial, R"("#00ff00")"), 7).gradient, radial);
  EXPECT_EQ(last_of(blend_of(R"("#00ff00")", kRadial), 1).gradient, radial);
}

TEST(Colors, GradientsOfDifferentKindsMeetInTheirMeanColour) {
  const std::string object = blend_of(kRadial, R"({"vertical": ["#00ff00", "#00ff00"]})");
  constexpr Color kMean{0.25F, 0.5F, 0.25F, 1};
  EXPECT_EQ(last_of(object, 2).gradient.kind, Gradient::Kind::radial);
  EXPECT_EQ(last_of(object, 2).colors[0], mix(kRed, kMean, 0.5F));
  EXPECT_EQ(last_of(object, 4).colors, (CornerColors{kMean, kMean, kMean, kMean}));
  EXPECT_EQ(last_of(object, 6).gradient.kind, Gradient::Kind::bilinear);
  EXPECT_EQ(last_of(object, 6).colors[0], mix(kMean, kGreen, 0.5F));
}

TEST(Colors, AnOvershootStaysFromZeroToOne) {
  const std::string object = R"({"color": [{"frame": 0, "value": "#ff0000"},
      {"frame": 10, "value": "#00ff00", "ease": "OutBack"}]})";
  EXPECT_EQ(last_of(object, 5).colors[0], kGreen);
}

TEST(Colors, AChildDoesNotTakeItsParents) {
  EXPECT_EQ(last_of(R"({"id": "a", "color": "#ff0000"}, {"parent": "a"})").colors[0], kWhite);
}

TEST(Textures, TilingAndOffsetBlend) {
  const std::string object = R"({"uv": [{"frame": 0, "value": {}},
      {"frame": 10, "value": {"tiling": [3, 5], "offset": [1, 2]}}]})";
  EXPECT_EQ(last_of(object, 5).uv, (Uv{{2, 3}, {0.5F, 1}}));
}

TEST(TextTracks, AFixedFontSizeBlendsWithABandAsMinEqualsMax) {
  const SceneText text = text_with(
      R"("font_size": [{"frame": 0, "value": 2}, {"frame": 10, "value": {"auto": [1, 6]}}])", 5);
  EXPECT_EQ(text.min_font_size, 1.5F);
  EXPECT_EQ(text.max_font_size, 4);
}

TEST(TextTracks, ADirectionIsTheLaterKeysOrOutsideTheKeysTheNearest) {
  const std::string tracks = R"(
      "fill": [{"frame": 10, "value": 0, "direction": "backward"},
               {"frame": 20, "value": 1, "direction": "to_center"}],
      "appearing": [{"frame": 10, "value": 1}, {"frame": 20, "value": 0, "mode": "forward"}])";
  EXPECT_EQ(text_with(tracks, 0).fill, (Fill{0, FillDirection::backward}));
  EXPECT_EQ(text_with(tracks, 15).fill, (Fill{0.5F, FillDirection::to_center}));
  EXPECT_EQ(text_with(tracks, 30).fill, (Fill{1, FillDirection::to_center}));
  EXPECT_EQ(text_with(tracks, 0).appearing, (Appearing{1, AppearingMode::random}));
  EXPECT_EQ(text_with(tracks, 15).appearing, (Appearing{0.5F, AppearingMode::forward}));
}

TEST(TextTracks, SizeMakesRoomWhileScaleStretchesTheLetters) {
  const SceneText text = text_with(R"("size": [8, 2], "scale": [2, 1], "pivot": [0, 0.5])", 0);
  EXPECT_EQ(text.size, (Vec2{8, 2}));
  EXPECT_TRUE(is_near(text.frame, {{2, 0}, {0, 1}, {8, 0}}));
}

}  // namespace
}  // namespace tutti
