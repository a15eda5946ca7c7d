#include "client/ui/page.hpp"

#include <fmt/format.h>

#include "client/render/primitives.hpp"
#include "shared/core/random.hpp"
#include "shared/core/text.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

constexpr float kSmallestShare = 0.7F;  // A label shrinks to this share of its size at most.
constexpr int kDriftingShapes = 14;

void draw_drifting_shape(Canvas& canvas, Random& random, double seconds) {
  const double laps = seconds / random.between(50, 110) + random.unit();
  const auto lap = static_cast<float>(laps - std::floor(laps));
  const Vec2 center = canvas.size() * Vec2{random.unit(), mix(1.2F, -0.2F, lap)};
  const float radius = canvas.size().y * random.between(0.03F, 0.11F);
  const int sides = random.whole(3, 4);
  const float spin = random.between(-1, 1) * lap;
  std::vector<Vec2> corners;
  for (int i = 0; i < sides; ++i) {
    const float turn = spin + static_cast<float>(i) / static_cast<float>(sides);
    corners.push_back(center + heading(2 * kPi * turn) * radius);
  }
  fill_polygon(canvas, corners, faded(random.chance(0.7F) ? kAlarm : kAccent, 0.05F));
}

}  // namespace

Page::Page(Canvas& canvas, const Rect& pixels)
    : canvas_(canvas),
      pixels_(pixels),
      scale_(min_of(pixels.size.x / kPageSize.x, pixels.size.y / kPageSize.y)) {}

Page Page::centered(Canvas& canvas) {
  return {canvas, fit_ratio({{}, canvas.size()}, kPageSize.x / kPageSize.y)};
}

Page Page::over_backdrop(Canvas& canvas, Instant now) {
  canvas.clear(kNight);
  Random random{7};
  for (int shape = 0; shape < kDriftingShapes; ++shape) {
    draw_drifting_shape(canvas, random, in_seconds(now.time_since_epoch()));
  }
  return centered(canvas);
}

Rect Page::to_pixels(const Rect& box) const {
  return {pixels_.corner + box.corner * scale_, box.size * scale_};
}

void Page::fill(const Rect& box, Color color, float corner_radius) {
  fill_rect(canvas_, to_pixels(box), color, corner_radius * scale_);
}

void Page::dim(float opacity) { fill_rect(canvas_, {{}, canvas_.size()}, faded(kNight, opacity)); }

void Page::arrow(Vec2 center, Vec2 reach, Color color) {
  const Vec2 middle = pixels_.corner + center * scale_;
  const Vec2 along = reach * scale_;
  const Vec2 aside{-along.y, along.x};
  const Vec2 base = middle - along * 0.6F;
  fill_polygon(canvas_, {middle + along, base + aside, base - aside}, color);
}

void Page::bar(const Rect& box, float share, Color color) {
  fill(box, faded(kWhite, 0.16F), box.size.y);
  fill({box.corner, box.size * Vec2{clamp_to(share, 0, 1), 1}}, color, box.size.y);
}

TextStyle Page::style_of(const Label& label) const {
  return {.size = label.size * scale_,
          .min_size = label.size * scale_ * kSmallestShare,
          .font = {.bold = label.bold},
          .horizontal = label.align,
          .wrap = label.wrap,
          .color = label.color,
          .halo = label.halo ? std::optional{faded(kNight, 0.8F)} : std::nullopt};
}

float Page::width_of(std::string_view text, const Label& label) {
  return canvas_.width_in_ems(text, style_of(label).font) * label.size;
}

std::string Page::elided(std::string_view text, float width, const Label& label) {
  const auto fits = [&](const std::string& line) {
    return width_of(line, label) * kSmallestShare <= width;
  };
  if (label.wrap || fits(std::string{text})) return std::string{text};
  const auto cut_before = [text](std::string_view character) {
    return std::string{text.substr(0, character.data() - text.data())} + "…";
  };
  const std::vector<std::string_view> characters = graphemes(text);
  const auto too_long = std::ranges::partition_point(characters, fits, cut_before);
  return too_long == characters.begin() ? "" : cut_before(*std::prev(too_long));
}

void Page::write(std::string_view text, const Rect& box, const Label& label) {
  canvas_.write(elided(text, box.size.x, label), to_pixels(box), style_of(label));
}

void Page::dialog(const Rect& box, std::string_view title) {
  dim(0.75F);
  fill(box, kDialog, 18);
  write(title, {box.corner + Vec2{30, 16}, {box.size.x - 60, 50}}, {.size = 30, .bold = true});
}

void Page::banner(std::string_view text, float center_y, Color color) {
  const Label label{.size = 20, .color = color, .align = HorizontalAlign::center, .bold = true};
  const float width = min_of(width_of(text, label) + 48, size().x - 48);
  const Rect plate = Rect::around({size().x / 2, center_y}, {width, 44});
  fill(plate, faded(kNight, 0.85F), 22);
  write(text, plate.inset({16, 0}), label);
}

void Page::key_hints(std::span<const KeyHint> hints, float center_y, float opacity) {
  constexpr float kHeight = 34;
  constexpr float kPadding = 24;
  constexpr float kGap = 28;
  const Label key{18, faded(kNight, opacity), HorizontalAlign::center, true};
  const Label effect{
      .size = 20, .color = faded(kInk, opacity), .align = HorizontalAlign::center, .halo = true};
  float total = -kGap;
  for (const KeyHint& hint : hints) {
    total += width_of(hint.key, key) + width_of(hint.effect, effect) + 2 * kPadding + kGap;
  }
  Vec2 corner{(size().x - total) / 2, center_y - kHeight / 2};
  for (const KeyHint& hint : hints) {
    const Rect cap{corner, {width_of(hint.key, key) + kPadding, kHeight}};
    const Rect words{corner + Vec2{cap.size.x, 0},
                     {width_of(hint.effect, effect) + kPadding, kHeight}};
    fill(cap, faded(kInk, 0.92F * opacity), 8);
    write(hint.key, cap, key);
    write(hint.effect, words, effect);
    corner.x += cap.size.x + words.size.x + kGap;
  }
}

std::string capitalised(std::string_view text) {
  std::string result{text};
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
    result[0] = static_cast<char>(text[0] - 'a' + 'A');
  return result;
}

std::string percent_of(float progress) {
  return fmt::format("{:.0f}%", std::floor(progress * 100));
}

std::string minutes_and_seconds(double seconds) {
  const auto whole = static_cast<int>(seconds);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace tutti
