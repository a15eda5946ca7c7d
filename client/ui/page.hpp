#pragma once

#include "client/render/canvas.hpp"
#include "protocol/session/instant.hpp"

// The look that all screens share.
namespace tutti {

inline constexpr Color kNight = rgb(0x0b0b18);
inline constexpr Color kInk = rgb(0xf4f4ff);
inline constexpr Color kQuietInk = rgb(0x9c9cbe);
inline constexpr Color kAccent = rgb(0x2ee6ff);
inline constexpr Color kGood = rgb(0x5cf277);
inline constexpr Color kAlarm = rgb(0xff4d7d);
inline constexpr Color kCaution = rgb(0xffc94d);
inline constexpr Color kDialog = rgb(0x17172e);
inline constexpr Color kPanel = faded(kWhite, 0.06F);

inline constexpr Vec2 kPageSize{1280, 720};

struct Label {
  float size = 22;  // It shrinks to fit its box.
  Color color = kInk;
  HorizontalAlign align = HorizontalAlign::left;
  bool bold = false;
  bool wrap = false;
  bool halo = false;
};

struct KeyHint {
  std::string_view key;
  std::string_view effect;
};

// Lays things out in points, whatever the window's size: a page is at least kPageSize.
class Page {
 public:
  Page(Canvas& canvas, const Rect& pixels);
  // Gives a page of exactly kPageSize, in the middle of the canvas.
  static Page centered(Canvas& canvas);
  // Gives that page over the menus' moving background.
  static Page over_backdrop(Canvas& canvas, Instant now);

  [[nodiscard]] Vec2 size() const { return pixels_.size / scale_; }
  [[nodiscard]] Canvas& canvas() { return canvas_; }
  [[nodiscard]] Rect to_pixels(const Rect& box) const;
  [[nodiscard]] Vec2 to_points(Vec2 pixel) const { return (pixel - pixels_.corner) / scale_; }
  [[nodiscard]] float width_of(std::string_view text, const Label& label);

  void fill(const Rect& box, Color color, float corner_radius = 0);
  // Darkens the whole canvas.
  void dim(float opacity);
  // Darkens it too, and draws a dialog's plate with its title.
  void dialog(const Rect& box, std::string_view title);
  // A triangle that points along `reach`, and as far.
  void arrow(Vec2 center, Vec2 reach, Color color);
  void bar(const Rect& box, float share, Color color);
  // Text that cannot shrink enough is cut short with an ellipsis.
  void write(std::string_view text, const Rect& box, const Label& label);
  // One line on a dark plate, centred at that height.
  void banner(std::string_view text, float center_y, Color color);
  void key_hints(std::span<const KeyHint> hints, float center_y, float opacity = 1);

 private:
  [[nodiscard]] TextStyle style_of(const Label& label) const;
  [[nodiscard]] std::string elided(std::string_view text, float width, const Label& label);

  Canvas& canvas_;
  Rect pixels_;
  float scale_;
};

// Hands out boxes of one size, each a step further than the last.
struct Stack {
  static Stack down(const Rect& first, float gap = 10) { return {first, {0, first.size.y + gap}}; }
  static Stack across(const Rect& first, float gap = 12) {
    return {first, {first.size.x + gap, 0}};
  }

  Rect next() { return {std::exchange(box.corner, box.corner + step), box.size}; }

  Rect box;
  Vec2 step;
};

// Errors are worded to follow "error: ". This lets one stand alone.
[[nodiscard]] std::string capitalised(std::string_view text);
// Rounded down, so that only a finish reads 100%.
[[nodiscard]] std::string percent_of(float progress);
// "1:05".
[[nodiscard]] std::string minutes_and_seconds(double seconds);

}  // namespace tutti
