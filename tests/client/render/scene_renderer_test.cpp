#include "tests/client/render/picture.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Picture, IsLetterboxedToTheScreenLimit) {
  constexpr std::string_view kLevel =
      R"("background": "#0000ff", "objects": [{"size": [1000, 2], "color": "#ff0000"}])";
  draw(kLevel, 400, 180);
  EXPECT_THAT(at(39, 90), is_rgb(0, 0, 0));
  EXPECT_THAT(at(40, 90), is_rgb(255, 0, 0));
  EXPECT_THAT(at(40, 0), is_rgb(0, 0, 255));
  EXPECT_THAT(at(360, 0), is_rgb(0, 0, 0));

  draw(fmt::format(R"("screen_limit": "none", {})", kLevel), 400, 180);
  EXPECT_THAT(at(0, 0), is_rgb(0, 0, 255));
}

TEST_F(Picture, FollowsTheCamerasPlaceZoomAndTurn) {
  draw(R"("camera": {"position": [10, 0], "zoom": 20, "rotation": 1.5707963},
          "objects": [{"position": [10, 5]}])");
  EXPECT_THAT(at(205, 90), is_rgb(255, 255, 255));
  EXPECT_THAT(at(160, 45), is_rgb(0, 0, 0));
}

TEST_F(Picture, StacksByLayerThenFileOrderWithAvatarsBetweenZeroAndOne) {
  avatars = {{Avatar{.position = {-4, 0}, .lives = 3}, ""}, {Avatar{.position = {4, 0}}, ""}};
  draw(R"("player": {"size": 2}, "objects": [
      {"layer": 1, "position": [-4, 0], "size": [4, 4], "color": "#0000ff"},
      {"size": [16, 8], "color": "#ff0000"},
      {"size": [16, 6], "color": "#00ff00"}])");
  EXPECT_THAT(at(160, 25), is_rgb(255, 0, 0));
  EXPECT_THAT(at(160, 90), is_rgb(0, 255, 0));
  EXPECT_THAT(at(88, 90), is_rgb(0, 0, 255));
  EXPECT_GT(at(232, 90).r, 100) << "the second avatar is yellow, and lies over layer 0";
  EXPECT_GT(ink_in({70, 72, 36, 36}), 0.01) << "the ring shows where the hidden own avatar is";
}

TEST_F(Picture, BlendsGradientsForEachPixel) {
  draw(R"("objects": [{"size": [10, 10],
           "color": {"corners": ["#ff0000", "#000000", "#000000", "#00ff00"]}}])");
  EXPECT_THAT(at(160, 90), is_rgb(64, 64, 0)) << "two triangles would give 0 or 128";
  EXPECT_THAT(at(71, 178), is_rgb(252, 0, 0));
  EXPECT_THAT(at(248, 1), is_rgb(0, 252, 0));

  draw(R"("objects": [{"size": [10, 10], "color": {"radial": ["#ff0000", "#0000ff"]}}])");
  EXPECT_THAT(at(160, 90), is_rgb(255, 0, 0));
  EXPECT_THAT(at(160, 45), is_rgb(128, 0, 128));
  EXPECT_THAT(at(75, 5), is_rgb(0, 0, 255));

  draw(R"("objects": [{"size": [10, 10],
           "color": {"angled": ["#ff0000", "#0000ff"], "angle": 1.5707963, "length": 0.5}}])");
  EXPECT_THAT(at(100, 140), is_rgb(255, 0, 0));
  EXPECT_THAT(at(220, 90), is_rgb(128, 0, 128));
  EXPECT_THAT(at(100, 40), is_rgb(0, 0, 255));
}

TEST_F(Picture, HasSmoothEdgesAndNoSeams) {
  draw(R"("objects": [{"size": [6, 6], "rotation": 0.1, "scale": [-1, 1]}])");
  std::set<int> shades;
  for (int x = 120; x < 200; ++x) shades.insert(at(x, 35).r);
  EXPECT_GE(shades.size(), 8);

  draw(R"("objects": [{"size": [4, 4], "position": [-1.97, 0]},
                      {"size": [4, 4], "position": [2.03, 0]}])");
  EXPECT_EQ(ink_in({100, 60, 120, 60}), 1);

  draw(R"("objects": [{"shape": "circle", "size": [8, 8], "color": "#ffffff80"}])");
  for (int x = 100; x < 220; ++x) ASSERT_THAT(at(x, 89), is_rgb(128, 128, 128)) << x;
}

TEST_F(Picture, CutsOutSmallShapesJustAsItDrawsTheirMeshes) {
  sf::Image white;
  white.create(1, 1, sf::Color::White);
  ASSERT_TRUE(white.saveToFile(folder.path() / "white.png"));
  for (const char* form : {"square", "circle", "triangle", "right_triangle"}) {
    const std::string shape = fmt::format(
        R"("shape": {{"form": "{}"}}, "size": [4, 3], "rotation": 0.4, "scale": [-1, 1])", form);
    draw(fmt::format(R"("objects": [{{{}, "texture": "white.png"}}])", shape));
    const sf::Image mesh = image;
    draw(fmt::format(R"("objects": [{{{}}}])", shape));
    EXPECT_GT(ink_in({0, 0, 320, 180}), 0.02) << form;
    EXPECT_LT(pixels_unlike(mesh, 64), 12) << form;
  }
}

TEST_F(Picture, LeavesOutWhatIsOffTheScreen) {
  draw(R"("objects": [{"position": [10, 0]}, {"position": [0, -6]}])");
  EXPECT_EQ(graphics->batch->draw_calls(), 0);
  draw(R"("objects": [{"position": [9.2, 0]}])");
  EXPECT_THAT(at(318, 90), is_rgb(255, 255, 255));
}

TEST_F(Picture, ShiftsAndMirrorsTextures) {
  sf::Image tile;
  tile.create(32, 16, sf::Color::Red);
  for (unsigned i = 0; i < 16 * 16; ++i) tile.setPixel(i % 16, i / 16, sf::Color::Green);
  ASSERT_TRUE(tile.saveToFile(folder.path() / "tile.png"));
  constexpr std::string_view kLevel = R"("objects": [{{"size": [8, 8], "texture": "tile.png",
      "color": "#808080", "texture_wrap": "{}", "uv": {{"offset": [0.5, 0]}}}}])";
  draw(fmt::format(kLevel, "repeat"));
  EXPECT_THAT(at(124, 90), is_rgb(128, 0, 0));
  EXPECT_THAT(at(196, 90), is_rgb(0, 128, 0));
  draw(fmt::format(kLevel, "mirror"));
  EXPECT_THAT(at(196, 90), is_rgb(128, 0, 0));
}

TEST_F(Picture, ShowsHiddenCollidersWhenAsked) {
  constexpr std::string_view kLevel =
      R"("objects": [{"shape": "none", "collider": "circle", "size": [4, 4]}])";
  draw(kLevel);
  EXPECT_THAT(at(160, 90), is_rgb(0, 0, 0));
  options.show_colliders = true;
  draw(kLevel);
  EXPECT_GT(at(160, 90).g, 100);
  EXPECT_THAT(at(192, 58), is_rgb(0, 0, 0));
}

TEST_F(Picture, TakesOneDrawCallForAnyMixOfShapes) {
  std::string objects;
  for (int i = 0; i < 100; ++i) {
    objects += fmt::format(R"({{"shape": "circle", "layer": {}}},
                              {{"color": {{"radial": ["#ff0000", "#0000ff"]}}}},)",
                           i - 50);
  }
  draw(fmt::format(R"("objects": [{}])", objects));
  EXPECT_EQ(graphics->batch->draw_calls(), 1);
}

TEST_F(Picture, MapsTexturesAndDoesWithoutABrokenOne) {
  sf::Image tile;
  tile.create(16, 32, sf::Color::Red);
  for (unsigned i = 0; i < 16 * 16; ++i) tile.setPixel(i % 16, i / 16, sf::Color::Green);
  ASSERT_TRUE(tile.saveToFile(folder.path() / "tile.png"));
  folder.write("broken.png", "no picture");
  draw(R"("objects": [
      {"position": [-6, 0], "size": [4, 8], "texture": "tile.png"},
      {"size": [4, 8], "texture": "tile.png", "texture_wrap": "repeat", "uv": {"tiling": [1, 2]}},
      {"position": [6, 0], "size": [4, 8], "texture": "broken.png", "color": "#0000ff"}])");
  EXPECT_THAT(at(52, 72), is_rgb(0, 255, 0));
  EXPECT_THAT(at(52, 108), is_rgb(255, 0, 0));
  EXPECT_THAT(at(160, 72), is_rgb(255, 0, 0));
  EXPECT_THAT(at(160, 108), is_rgb(0, 255, 0));
  EXPECT_THAT(at(268, 90), is_rgb(0, 0, 255));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("broken.png")));
}

TEST_F(Picture, WritesInTheLevelsOwnFontFile) {
  const std::filesystem::path font = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf";
  if (!exists(font)) GTEST_SKIP() << "there is no " << font;
  copy_file(font, folder.path() / "own.ttf");
  constexpr std::string_view kLevel =
      R"("objects": [{{"text": "iiiiii", "size": [16, 4], "font_size": 3, "font": "{}"}}])";
  draw(fmt::format(kLevel, ""));
  EXPECT_EQ(ink_in({0, 0, 100, 180}), 0);
  draw(fmt::format(kLevel, "own.ttf"));
  EXPECT_GT(ink_in({0, 0, 100, 180}), 0.01) << "its letters are all as wide as an m";
}

TEST_F(Picture, PointsAtOnesOwnAvatarInACrowd) {
  avatars = {{Avatar{.lives = 3}, ""}, {Avatar{.position = {4, 0}}, ""}};
  draw(R"("objects": [])", 1280, 720);
  EXPECT_THAT(at(640, 309), is_rgb(0, 0, 0));
  avatars.resize(65, avatars.back());
  draw(R"("objects": [])", 1280, 720);
  EXPECT_THAT(at(640, 309), is_rgb(255, 255, 255));
}

TEST_F(Picture, ShowsAsMuchOfATextAsIsFilled) {
  constexpr std::string_view kLevel =
      R"("objects": [{{"text": "HHHHHH", "size": [16, 4], "font_size": 3, "fill": {}}}])";
  draw(fmt::format(kLevel, 1));
  const double whole = ink_in({0, 0, 320, 180});
  EXPECT_GT(whole, 0.02);
  EXPECT_EQ(ink_in({0, 0, 320, 60}), 0);
  draw(fmt::format(kLevel, 0.5));
  EXPECT_NEAR(ink_in({0, 0, 320, 180}), whole / 2, whole / 20);
}

TEST_F(Picture, ALargeRingIsRoundAndCoversAllThatHurts) {
  // The picture shows the top of a ring whose radius is 1,800 pixels, and two of its 32 sides.
  const std::string ring =
      R"("position": [0, -96], "size": [200, 200], "shape": {"form": "circle", "thickness": 0.05})";
  draw(fmt::format(R"("objects": [{{{}}}])", ring));
  const auto depth_at = [&](int x) { return 40 * (1 - ink_in({x, 0, 1, 40})); };
  for (const int offset : {60, 100, 150})
    EXPECT_NEAR(depth_at(160 + offset) - depth_at(160),
                1800 - std::sqrt(1800.0 * 1800 - offset * offset), 0.7)
        << offset;
  // The collider's hole is at its narrowest in the middle of a side.
  EXPECT_THAT(at(160 + 155, 122), is_rgb(255, 255, 255));
}

TEST_F(Picture, TheStrokesOfSmallTextKeepTheirInkWhereverTheyFall) {
  std::vector<double> inks;
  for (int eighths = 0; eighths < 8; ++eighths) {
    const double shift = eighths / 8.0 / 18;
    draw(fmt::format(
        R"("objects": [{{"text": "I", "font_size": 0.36, "size": [4, 4], "position": [{0}, {0}]}}])",
        shift));
    inks.push_back(ink_in({150, 80, 20, 20}));
  }
  EXPECT_GT(std::ranges::min(inks), 0.7 * std::ranges::max(inks)) << testing::PrintToString(inks);
}

}  // namespace
}  // namespace tutti
