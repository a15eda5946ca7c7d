#include "client/render/text/text_layout.hpp"

#include <set>

#include <gtest/gtest.h>

#include "client/render/viewport.hpp"

namespace tutti {
namespace {

class Typesetting : public testing::Test {
 protected:
  TextLayout lay_out(std::string_view text, Vec2 box, const TextStyle& style = {}) {
    return lay_out_text(shaper, text, box, style);
  }

  std::uint32_t glyph_of(std::string_view letter) { return lay_out(letter, {}).glyphs.at(0).index; }

  static std::size_t lines_in(const TextLayout& layout) {
    std::set<float> baselines;
    for (const PlacedGlyph& glyph : layout.glyphs) baselines.insert(glyph.origin.y);
    return baselines.size();
  }

  Shaper shaper;
};

TEST_F(Typesetting, WrapsBetweenWordsAndInsideOnlyOverlongOnes) {
  const TextLayout words = lay_out("mm mm", {3.2F, 9}, {.wrap = true});
  ASSERT_EQ(words.glyphs.size(), 4);
  EXPECT_EQ(words.glyphs[0].origin.y, words.glyphs[1].origin.y);
  EXPECT_LT(words.glyphs[2].origin.y, words.glyphs[1].origin.y);
  EXPECT_EQ(lines_in(lay_out("mmmmmm", {3.2F, 9}, {.wrap = true})), 2);
  EXPECT_EQ(lines_in(lay_out("mm mm", {3.2F, 9})), 1);
  EXPECT_EQ(lines_in(lay_out("a\r\nb\nc", {9, 9})), 3);
}

TEST_F(Typesetting, AlignsToTheSidesOfItsBox) {
  const auto origin = [this](HorizontalAlign horizontal, VerticalAlign vertical) {
    return lay_out("H", {20, 10}, {.horizontal = horizontal, .vertical = vertical})
        .glyphs[0]
        .origin;
  };
  const Vec2 top_left = origin(HorizontalAlign::left, VerticalAlign::top);
  EXPECT_FLOAT_EQ(top_left.x, -10);
  EXPECT_NEAR(top_left.y, 4, 0.2);
  const Vec2 bottom_right = origin(HorizontalAlign::right, VerticalAlign::bottom);
  EXPECT_NEAR(bottom_right.x, 9.25, 0.1);
  EXPECT_NEAR(bottom_right.y, -4.8, 0.2);
}

TEST_F(Typesetting, ShrinksUntilItFitsButNotBelowItsMinimum) {
  const float width = shaper.shape("Overture", {}, TextDirection::left_to_right)->width;
  const TextStyle style{.size = 4, .min_size = 1, .wrap = true};
  EXPECT_EQ(lay_out("Overture", {5 * width, 9}, style).size, 4);
  EXPECT_NEAR(lay_out("Overture", {2 * width, 9}, style).size, 2, 0.01);
  EXPECT_EQ(lay_out("Overture", {0.1F, 0.1F}, style).size, 1);
}

TEST_F(Typesetting, FindsAFontForHebrewAndRunsItRightToLeft) {
  const TextLayout layout = lay_out("aאב", {9, 9});
  ASSERT_EQ(layout.glyphs.size(), 3);
  EXPECT_NE(glyph_of("א"), 0) << "glyph 0 is the sign for a missing letter";
  EXPECT_EQ(layout.glyphs[1].index, glyph_of("ב"));
  EXPECT_EQ(layout.glyphs[2].index, glyph_of("א"));
  EXPECT_EQ(lay_out("אבa", {9, 9}).glyphs.at(0).index, glyph_of("a"));
}

TEST_F(Typesetting, HasLettersForSpanishGermanAndEastAsia) {
  const TextLayout layout = lay_out("¿ñßÜ弾幕ひカ躲한", {99, 9});
  ASSERT_EQ(layout.glyphs.size(), 10);
  for (const PlacedGlyph& glyph : layout.glyphs) EXPECT_NE(glyph.index, 0);
}

TEST_F(Typesetting, WrapsJapaneseAnywhereButBeforeAFullStop) {
  const TextLayout layout = lay_out("避けよう。", {4.5F, 9}, {.wrap = true});
  ASSERT_EQ(lines_in(layout), 2);
  EXPECT_EQ(layout.glyphs.at(3).origin.y, layout.glyphs.at(4).origin.y);
}

TEST_F(Typesetting, CopesWithBadBytesAndBoxesOfNoSize) {
  EXPECT_EQ(lay_out("a\xff", {9, 9}).glyphs.at(1).index, glyph_of("\ufffd"));
  EXPECT_TRUE(lay_out("", {9, 9}).glyphs.empty());
  EXPECT_TRUE(lay_out("abc", {9, 9}, {.size = 0}).glyphs.empty());
  EXPECT_EQ(lines_in(lay_out("abc", {0, 0}, {.wrap = true})), 3);
}

TEST(Viewport, TakesACursorToThePointOfTheViewUnderItWhateverTheShake) {
  const Camera camera{.shake = {1, 1}, .view = {.size = {16, 9}}};
  const Viewport viewport{camera, {{}, {2000, 900}}};
  EXPECT_EQ(viewport.view_point({200, 0}), (Vec2{-1, 1}));
  EXPECT_EQ(viewport.view_point({1400, 675}), (Vec2{0.5F, -0.5F}));
  EXPECT_EQ(viewport.world_to_pixels().point({1, 1}), (Vec2{1000, 450}));
}

}  // namespace
}  // namespace tutti
