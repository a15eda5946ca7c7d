#include "shared/levels/scenery.hpp"

#include <algorithm>

#include "shared/math/trig.hpp"

namespace tutti::staging {
namespace {

constexpr int kBackdropLayer = -20;
constexpr int kCaptionLayer = 1;  // No wall may hide the words that say how to pass it.

void drifting_square(Stage& stage, Span rise) {
  constexpr float kBelow = -kHalfHeight - 2;
  stage.add(rise)
      .position(RandomLine{{-kHalfWidth, kBelow}, {kHalfWidth, kBelow}})
      .child(outline(kSquare, 0.125F))
      .layer(kBackdropLayer)
      .size({1.3F, 1.3F})
      .position(Vec2{})
      .position(rise.until, RandomRect{{-2, 10}, {2, 22}})
      .rotation(0.0F)
      .rotation(rise.until, RandomNumber{-kPi, kPi})
      .color(slot_of(Ink::decor, 0.3F))
      .color(rise.until, slot_of(Ink::decor, 0));
}

void ripple(Stage& stage, Span growth, std::uint8_t sides) {
  const CatalogueShape polygon{.form = ShapeForm::polygon, .sides = sides};
  const auto lean = static_cast<float>(growth.from) / 16;
  stage.add(growth, outline(polygon, 0.125F))
      .layer(kBackdropLayer)
      .size({})
      .size(growth.until, {44, 44}, EaseKind::out_sine)
      .rotation(lean)
      .rotation(growth.until, lean + 0.4F)
      .color(slot_of(Ink::decor, 0.16F))
      .color(growth.until, slot_of(Ink::decor, 0));
}

}  // namespace

void dress_backdrop(Stage& stage, Span span) {
  stage.add(span, kSquare)
      .layer(kBackdropLayer)
      .position(Vec2{0, -4})
      .size({2 * kHalfWidth + 4, 14})
      .paint({PaintLayout::vertical, {slot_of(Ink::decor, 0.22F), slot_of(Ink::decor, 0)}});
  for (const Beats beat : span.every(1)) {
    drifting_square(stage, {beat, std::min(beat + 3 * kBar, span.until)});
  }
}

void pulse_backdrop(Stage& stage, Span span, Beats period, std::uint8_t sides) {
  Track<ColorValue>& background = stage.level().background;
  for (const Beats beat : span.every(period)) {
    background.push_back({stage.time_of(beat), slot_of(Ink::pulse), {EaseKind::constant}});
    background.push_back(
        {stage.time_of(beat + 0.875 * period), slot_of(Ink::backdrop), {EaseKind::out_quad}});
    ripple(stage, {beat, beat + kBar}, sides);
  }
}

void caption(Stage& stage, Span span, std::string words, float y, float font_size) {
  stage.add(span)
      .text(std::move(words), font_size)
      .layer(kCaptionLayer)
      .position(Vec2{0, y})
      .size({2 * kHalfWidth, 2 * font_size})
      .typed_by(span.from + 1)
      .color(span.until - 1, slot_of(Ink::flash, 0.9F))
      .color(span.until, slot_of(Ink::flash, 0));
}

void punch_camera(Stage& stage, Beats beat) {
  constexpr float kView = 2 * kHalfHeight;
  Track<NumberValue>& zoom = stage.level().camera.zoom;
  zoom.push_back({stage.time_of(beat), kView * 0.98F, {EaseKind::constant}});
  zoom.push_back({stage.time_of(beat + 0.75), kView, {EaseKind::out_cubic}});
}

void sway_camera(Stage& stage, Span span, float radians) {
  Track<NumberValue>& rotation = stage.level().camera.rotation;
  rotation.push_back({stage.time_of(span.from), 0.0F});
  for (const Beats beat : Span{span.from + kBar, span.until}.every(2 * kBar)) {
    rotation.push_back({stage.time_of(beat), radians, {EaseKind::in_out_sine}});
    radians = -radians;
  }
  rotation.push_back({stage.time_of(span.until), 0.0F, {EaseKind::in_out_sine}});
}

}  // namespace tutti::staging
