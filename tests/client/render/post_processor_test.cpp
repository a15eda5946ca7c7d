#include "tests/client/render/picture.hpp"

namespace tutti {
namespace {

constexpr std::string_view kGrey = R"("background": "#808080")";
// From pixel 142 to 178.
constexpr std::string_view kPost = R"("objects": [{"size": [2, 20]}])";

class PostPicture : public Picture {
 protected:
  void draw_with(std::string_view scenery, std::string_view effects) {
    draw(fmt::format(R"({}, "post": {{{}}})", scenery, effects));
  }

  [[nodiscard]] int first_lit_in_row(int y) const {
    int x = 0;
    while (x < 319 && at(x, y).r < 128) ++x;
    return x;
  }
};

TEST_F(PostPicture, CostsNoPassWhileNoEffectShows) {
  draw_with(kGrey, R"("bloom": {"intensity": 0}, "white_balance": {}, "motion_blur": {},
                      "color_curves": {}, "lift_gamma_gain": {}, "film_grain": {"type": 0})");
  EXPECT_EQ(graphics->batch->draw_calls(), 0);
  options.allow(PostEffect::vignette, false);
  draw_with(kGrey, R"("vignette": {"intensity": 1})");
  EXPECT_EQ(graphics->batch->draw_calls(), 0);
  EXPECT_THAT(at(0, 0), is_rgb(128, 128, 128));
}

TEST_F(PostPicture, TakesOnePassForEverythingButBloom) {
  draw_with(kGrey, R"("chromatic_aberration": {}, "vignette": {}, "lens_distortion": {},
      "film_grain": {}, "white_balance": {"tint": 5}, "analog_glitch": {}, "digital_glitch": {},
      "color_curves": {"red": [[0, 0], [1, 1]]}, "lift_gamma_gain": {"lift": "#ff0000"},
      "shadows_midtones_highlights": {"shadows": "#ff0000"})");
  EXPECT_EQ(graphics->batch->draw_calls(), 1);
}

TEST_F(PostPicture, BloomAddsTintedLightThatScatterSpreads) {
  draw_with(kGrey, R"("bloom": {"intensity": 1.25, "color": "#ffffff"})");
  EXPECT_THAT(at(10, 10), is_rgb(192, 192, 192)) << "2.25 times the light";

  draw_with(kPost, R"("bloom": {"intensity": 1, "scatter": 0.2, "color": "#ff0000"})");
  const int narrow = at(195, 90).r;
  draw_with(kPost, R"("bloom": {"intensity": 1, "scatter": 0.9, "color": "#ff0000"})");
  EXPECT_GT(at(195, 90).r, narrow + 40);
  EXPECT_GT(at(195, 90).r, at(230, 90).r + 40);
  EXPECT_NEAR(at(195, 90).r, at(124, 90).r, 8);
  EXPECT_EQ(at(195, 90).b, 0);
}

TEST_F(PostPicture, ChromaticAberrationPushesBlueOutwardsFarFromTheMiddle) {
  draw_with(R"("objects": [{"size": [16, 20]}])", R"("chromatic_aberration": {})");
  EXPECT_THAT(at(160, 90), is_rgb(255, 255, 255));
  EXPECT_THAT(at(306, 90), is_rgb(0, 255, 255));
  EXPECT_THAT(at(311, 90), is_rgb(0, 0, 255));
  EXPECT_THAT(at(317, 90), is_rgb(0, 0, 0));
}

TEST_F(PostPicture, VignetteDarkensAwayFromItsCentreAndSparesTheBars) {
  draw_with(kGrey, R"("vignette": {"intensity": 0.5, "smoothness": 0.4, "center": [0.5, 0.75]})");
  EXPECT_THAT(at(160, 45), is_rgb(128, 128, 128));
  EXPECT_THAT(at(160, 135), is_rgb(56, 56, 56));
  EXPECT_THAT(at(0, 179), is_rgb(45, 45, 45));
  const sf::Image alone = image;
  draw_with(kGrey, R"("vignette": {"intensity": 0.5, "smoothness": 0.4, "center": [0.5, 0.75]},
                      "white_balance": {"tint": 0.1})");
  EXPECT_EQ(pixels_unlike(alone, 2), 0) << "it looks the same when it shares a pass";

  draw(R"("background": "#ffffff", "post": {"vignette": {"intensity": 1, "color": "#ff0000"}})",
       400, 180);
  EXPECT_THAT(at(39, 0), is_rgb(0, 0, 0));
  EXPECT_THAT(at(40, 0), is_rgb(255, 89, 89));
  EXPECT_THAT(at(200, 90), is_rgb(255, 255, 255));
}

TEST_F(PostPicture, LensDistortionSwellsShrinksAndZooms) {
  draw_with(kPost, R"("lens_distortion": {"intensity": 0.8})");
  EXPECT_NEAR(first_lit_in_row(90), 127, 2);
  draw_with(kPost, R"("lens_distortion": {"intensity": -0.8})");
  EXPECT_NEAR(first_lit_in_row(90), 150, 2);
  draw_with(kPost, R"("lens_distortion": {"intensity": 0.8, "multiplier": [0, 1], "scale": 0.6})");
  EXPECT_NEAR(first_lit_in_row(90), 149, 2);
  draw_with(kPost, R"("lens_distortion": {"intensity": 0, "scale": 3})");
  EXPECT_NEAR(first_lit_in_row(90), 140, 1) << "it zooms in by a tenth at most";
}

TEST_F(PostPicture, TheLensSaysWhereItHasMovedAPoint) {
  for (const float intensity : {0.8F, -0.8F}) {
    draw_with(
        R"("objects": [{"position": [3, 2], "size": [0.4, 0.4]}])",
        fmt::format(R"("lens_distortion": {{"intensity": {}, "center": [0.4, 0.6]}})", intensity));
    const Lens lens{
        .frame = {{}, {320, 180}}, .angle = intensity * 2.7925F, .center = {0.4F, 0.6F}};
    const Vec2 seen = lens.shown_at({214, 54});
    EXPECT_GT(length(seen - Vec2{214, 54}), 10);
    EXPECT_THAT(at(static_cast<int>(seen.x), static_cast<int>(seen.y)), is_rgb(255, 255, 255));
  }
}

TEST_F(PostPicture, FilmGrainSpecklesAroundTheSameMeanAndMoves) {
  draw_with(kGrey, R"("film_grain": {})");
  const sf::Image first = image;
  EXPECT_NEAR(ink_in({0, 0, 320, 180}), 0.5, 0.01);
  draw(kGrey);
  EXPECT_GT(pixels_unlike(first, 20), 320 * 180 / 4);
  EXPECT_EQ(pixels_unlike(first, 42), 0);
  shown_frames = {1.5};
  draw_with(kGrey, R"("film_grain": {})");
  EXPECT_GT(pixels_unlike(first), 320 * 180 / 2);
}

TEST_F(PostPicture, MotionBlurSmearsAlongTheCamerasWayOnly) {
  shown_frames = {0, 1};
  draw_with(R"("objects": [{"size": [2, 2]}], "camera": {"position": [
                 {"frame": 0, "value": [-0.8, 0]}, {"frame": 1, "value": [0, 0]}]})",
            R"("motion_blur": {})");
  EXPECT_GT(ink_in({180, 80, 3, 20}), 0.3);
  EXPECT_LT(ink_in({173, 80, 3, 20}), 0.95);
  EXPECT_EQ(ink_in({187, 80, 3, 20}), 0);
  EXPECT_EQ(ink_in({150, 110, 20, 3}), 0);
}

TEST_F(PostPicture, ColorCurvesMapTonesHueAndSaturation) {
  constexpr std::string_view kRed = R"("background": "#c00000")";
  draw_with(kRed, R"("color_curves": {"master": [[0, 1], [1, 0]], "blue": [[0, 0], [1, 0.5]]})");
  EXPECT_THAT(at(9, 9), is_rgb(63, 255, 128));
  draw_with(kRed, R"("color_curves": {"hue_vs_hue": [[0, 0.8333]]})");
  EXPECT_THAT(at(9, 9), is_rgb(0, 192, 0));
  for (const char* curve : {"hue_vs_sat", "sat_vs_sat", "lum_vs_sat"}) {
    draw_with(kRed, fmt::format(R"("color_curves": {{"{}": [[0, 0.25]]}})", curve));
    EXPECT_THAT(at(9, 9), is_rgb(116, 20, 20)) << curve;
  }
}

TEST_F(PostPicture, LiftTintsBlackGammaGreyAndGainWhite) {
  draw_with(kPost, R"("lift_gamma_gain": {"lift": "#0000ff"})");
  EXPECT_THAT(at(9, 9), is_rgb(0, 0, 95));
  draw_with(kGrey, R"("lift_gamma_gain": {"gamma": "#ff0000"})");
  EXPECT_THAT(at(9, 9), is_rgb(167, 111, 111));
  draw_with(kPost, R"("lift_gamma_gain": {"gain": "#00ff00"})");
  EXPECT_THAT(at(9, 9), is_rgb(0, 0, 0));
  EXPECT_THAT(at(160, 9), is_rgb(167, 255, 167));
}

TEST_F(PostPicture, ShadowsMidtonesAndHighlightsEachTintTheirOwnRange) {
  draw_with(R"("background": "#202020", "objects": [{}, {"position": [3, 0], "color": "#a0a0a0"}])",
            R"("shadows_midtones_highlights":
                 {"shadows": "#ff0000", "midtones": "#00ff00", "highlights": "#0000ff"})");
  EXPECT_THAT(at(9, 9), is_rgb(32, 11, 11));
  EXPECT_THAT(at(214, 90), is_rgb(56, 160, 56));
  EXPECT_THAT(at(160, 90), is_rgb(89, 89, 255));
}

TEST_F(PostPicture, WhiteBalanceWarmsCoolsAndTints) {
  draw_with(kGrey, R"("white_balance": {"temperature": 100})");
  EXPECT_THAT(at(9, 9), is_rgb(148, 125, 88));
  draw_with(kGrey, R"("white_balance": {"temperature": -100})");
  EXPECT_THAT(at(9, 9), is_rgb(107, 127, 180));
  draw_with(kGrey, R"("white_balance": {"tint": 100})");
  EXPECT_THAT(at(9, 9), is_rgb(150, 118, 155));
}

TEST_F(PostPicture, AnalogGlitchJittersRowsShakesDriftsAndJumps) {
  draw_with(kPost, R"("analog_glitch": {"scan_line_jitter": 1})");
  std::set<int> edges;
  for (int y = 0; y < 180; ++y) edges.insert(first_lit_in_row(y));
  EXPECT_NEAR(*edges.begin(), 142 - 17, 3);
  EXPECT_NEAR(*edges.rbegin(), 142 + 17, 3);

  draw_with(kPost, R"("analog_glitch": {"scan_line_jitter": 0, "horizontal_shake": 0.5})");
  EXPECT_NEAR(first_lit_in_row(90), 142 - 16, 1);
  draw_with(kPost, R"("analog_glitch": {"scan_line_jitter": 0, "color_drift": 1})");
  EXPECT_THAT(at(138, 90), is_rgb(0, 255, 0));
  shown_frames = {1};
  draw_with(R"("objects": [{}])",
            R"("analog_glitch": {"vertical_jump": 1, "scan_line_jitter": 0})");
  EXPECT_THAT(at(160, 124), is_rgb(255, 255, 255));
}

TEST_F(PostPicture, DigitalGlitchMovesItsShareOfThePictureAndLessWhenCalm) {
  constexpr std::string_view kRamp = R"("objects": [{"size": [17.8, 10],
      "color": {"corners": ["#000000", "#ff0000", "#00ff00", "#ffff00"]}}])";
  draw(kRamp);
  const sf::Image plain = image;
  draw_with(kRamp, R"("digital_glitch": {"intensity": 0.5})");
  EXPECT_NEAR(pixels_unlike(plain, 2) / (320.0 * 180), 0.5, 0.1);
  draw_with(kRamp, R"("digital_glitch": {"intensity": 1})");
  EXPECT_NEAR(pixels_unlike(plain, 2) / (320.0 * 180), 0.5, 0.1) << "half stays in its place";
  options.calm = true;
  draw_with(kRamp, R"("digital_glitch": {"intensity": 0.5})");
  EXPECT_NEAR(pixels_unlike(plain, 2) / (320.0 * 180), 0.1, 0.06);
}

TEST_F(PostPicture, NoStrengthOfAnEffectHidesAHazard) {
  const std::vector<std::pair<const char*, const char*>> colors{
      {"#94d8db", "#2f426f"}, {"#000000", "#00c0c0"}, {"#ffffff", "#ff4080"},
      {"#505050", "#d0d0d0"}, {"#404048", "#ff4080"}, {"#101018", "#c04080"}};
  for (const char* effect :
       {R"("bloom": {"intensity": 50, "color": "#fff", "scatter": 1})",
        R"("bloom": {"intensity": 50})", R"("vignette": {"intensity": 1, "smoothness": 1})",
        R"("color_curves": {"master": [[0, 0]]})", R"("color_curves": {"master": [[0, 1]]})",
        R"("color_curves": {"green": [[0, 0]], "blue": [[0, 0]]})",
        R"("color_curves": {"master": [[0, 0], [0.2, 1], [1, 1]]})",
        R"("color_curves": {"master": [[0, 0], [0.8, 0], [1, 1]]})",
        R"("color_curves": {"master": [[0, 0]]}, "vignette": {"intensity": 1, "smoothness": 1},
           "shadows_midtones_highlights": {"shadows": "#000", "midtones": "#000"})",
        R"("shadows_midtones_highlights":
             {"shadows": "#000", "midtones": "#000", "highlights": "#000"})"}) {
    for (const auto& [background, hazard] : colors) {
      // The hazard ends at the pixel 52.
      draw_with(fmt::format(R"("background": "{}", "objects": [
                    {{"position": [-7, 3], "size": [2, 2], "color": "{}"}}])",
                            background, hazard),
                effect);
      const sf::Color inside = at(46, 36);
      const sf::Color outside = at(58, 36);
      EXPECT_GT(std::max({std::abs(inside.r - outside.r), std::abs(inside.g - outside.g),
                          std::abs(inside.b - outside.b)}),
                35)
          << effect << ": " << hazard << " on " << background;
    }
  }
}

TEST_F(PostPicture, TheCalmModeTurnsAFlashIntoASlowRise) {
  constexpr std::string_view kFlash =
      R"("background": [{"frame": 0, "value": "#000000"}, {"frame": 1, "value": "#ffffff"}])";
  options.calm = true;
  shown_frames = {0, 1};
  draw(kFlash);
  EXPECT_THAT(at(9, 9), is_rgb(24, 24, 24));
  shown_frames = {0, 1, 30};
  draw(kFlash);
  EXPECT_THAT(at(9, 9), is_rgb(122, 122, 122));
}

TEST_F(PostPicture, LeavesMarkersAlone) {
  avatars = {{Avatar{.lives = 3}, ""}};
  draw_with(kGrey, R"("color_curves": {"master": [[0, 0]]})");
  constexpr int kBrightestDimmed = 90;
  EXPECT_LE(at(160, 90).r, kBrightestDimmed);
  int brightest = 0;
  for (int y = 70; y < 110; ++y) {
    for (int x = 140; x < 180; ++x) brightest = std::max<int>(brightest, at(x, y).r);
  }
  EXPECT_GT(brightest, kBrightestDimmed + 60);
}

}  // namespace
}  // namespace tutti
