#include "shared/builtin/parts/scenery.hpp"

#include <algorithm>

#include "shared/builtin/parts/direction.hpp"
#include "shared/math/trig.hpp"

namespace tutti::builtin {
namespace {

constexpr int kBackdropLayer = -20;
constexpr int kCaptionLayer = 1;  // No wall may hide the words that say how to pass it.

void drifting_mote(LevelBuilder& builder, Span rise, const CatalogueShape& shape) {
  constexpr float kBelow = -kHalfHeight - 2;
  builder.add(rise)
      .position(RandomLine{{-kHalfWidth, kBelow}, {kHalfWidth, kBelow}})
      .child(outline(shape, 0.125F))
      .layer(kBackdropLayer)
      .size({1.3F, 1.3F})
      .position(Vec2{})
      .position(rise.until, RandomRect{{-2, 10}, {2, 22}})
      .rotation(0.0F)
      .rotation(rise.until, RandomNumber{-kPi, kPi})
      .color(slot_of(Ink::decor, 0.3F))
      .color(rise.until, slot_of(Ink::decor, 0));
}

void ripple(LevelBuilder& builder, Span growth, std::uint8_t sides) {
  const CatalogueShape polygon{.form = ShapeForm::polygon, .sides = sides};
  const auto lean = static_cast<float>(growth.from) / 16;
  builder.add(growth, outline(polygon, 0.125F))
      .layer(kBackdropLayer)
      .size({})
      .size(growth.until, {44, 44}, EaseKind::out_sine)
      .rotation(lean)
      .rotation(growth.until, lean + 0.4F)
      .color(slot_of(Ink::decor, 0.16F))
      .color(growth.until, slot_of(Ink::decor, 0));
}

// Covers the view from its bottom up to the share `top`, wherever the camera goes.
Piece backcloth(LevelBuilder& builder, float top) {
  return builder.add(builder.whole(), kSquare)
      .parent(kCameraParent)
      .layer(kBackdropLayer)
      .stretch({-0.02F, -0.02F}, {1.02F, top});
}

Piece words_at(LevelBuilder& builder, Span span, Text text, const FontSize& font_size, float y) {
  return builder.add(span)
      .text(std::move(text), font_size)
      .layer(kCaptionLayer)
      .position(Vec2{0, y})
      .size({2 * kHalfWidth - 4, 3.5F})
      .color(span.until - 1, slot_of(Ink::flash, 0.9F))
      .color(span.until, slot_of(Ink::flash, 0));
}

}  // namespace

void dress_backdrop(LevelBuilder& builder, const CatalogueShape& mote) {
  backcloth(builder, 0.7F)
      .paint({PaintLayout::vertical, {slot_of(Ink::decor, 0.2F), slot_of(Ink::decor, 0)}});
  const Span whole = builder.whole();
  for (const Beats beat : whole.every(1)) {
    drifting_mote(builder, {beat, std::min(beat + 3 * kBar, whole.until)}, mote);
  }
}

void soften_picture(LevelBuilder& builder) {
  hold_effect(builder, PostEffect::bloom, {{"intensity", 0.3F}, {"color", kWhite}});
  hold_effect(builder, PostEffect::vignette, {{"intensity", 0.22F}});
}

void light_shafts(LevelBuilder& builder) {
  const ThemeColor clear = slot_of(Ink::decor, 0);
  const Paint shine{PaintLayout::corners,
                    {clear, clear, slot_of(Ink::decor, 0.2F), slot_of(Ink::decor, 0.03F)}};
  for (const Vec2 x_and_width : {Vec2{-15, 3}, {-9.5F, 1.6F}, {-4, 4}, {3, 2}, {8.5F, 3.2F}}) {
    Piece shaft = builder.add(builder.whole(), kSquare)
                      .layer(kBackdropLayer)
                      .pivot({0.5F, 1})
                      .position(Vec2{x_and_width.x, kHalfHeight + 3})
                      .size({x_and_width.y, 21})
                      .paint(shine);
    for (const Beats beat : builder.whole().every(2 * kBar)) {
      shaft.rotation(beat, RandomNumber{0.15F, 0.4F}, EaseKind::in_out_sine);
    }
  }
}

void running_grid(LevelBuilder& builder) {
  const auto cells = static_cast<float>(builder.whole().until / 2);
  builder.add(builder.whole(), kSquare)
      .layer(kBackdropLayer)
      .size({40, 24})
      .scrolling(kGrid, {20, 12}, {cells, 0})
      .paint({PaintLayout::vertical, {slot_of(Ink::decor, 0.3F), slot_of(Ink::decor, 0.04F)}});
}

void pulse_backdrop(LevelBuilder& builder, Span span, Beats period, std::uint8_t sides) {
  Track<ColorValue>& background = builder.level().background;
  for (const Beats beat : span.every(period)) {
    background.push_back({builder.time_of(beat), slot_of(Ink::pulse), {EaseKind::constant}});
    background.push_back(
        {builder.time_of(beat + 0.875 * period), slot_of(Ink::backdrop), {EaseKind::out_quad}});
    ripple(builder, {beat, beat + kBar}, sides);
  }
}

void caption(LevelBuilder& builder, Span span, std::string words, float y) {
  words_at(builder, span, {.content = std::move(words)}, {}, y).typed_by(span.from + 1);
}

void title(LevelBuilder& builder, Span span, std::string words, std::string mask) {
  const Text text{.content = std::move(words), .mask = std::move(mask), .wrap = false};
  words_at(builder, span, text, {.max = 2.4F, .automatic = true}, 4.5F).revealed_by(span.from + 2);
}

void curtain_call(LevelBuilder& builder, std::string words, std::uint8_t sides) {
  const Span bow{builder.whole().until - 2 * kBar, builder.whole().until};
  pulse_backdrop(builder, bow, kBar, sides);
  title(builder, bow, std::move(words), "*");
  dismiss_players(builder, bow);
  builder.add({bow.until - 3, bow.until}, outline(kDisc, 0.125F))
      .parent(kPlayerParent)
      .size({6, 6})
      .size(bow.until - 1, {0.6F, 0.6F}, EaseKind::in_quad)
      .size(bow.until, {5, 5}, EaseKind::out_cubic)
      .color(slot_of(Ink::flash, 0))
      .color(bow.until - 1, slot_of(Ink::flash))
      .color(bow.until, slot_of(Ink::flash, 0));
}

}  // namespace tutti::builtin
