#pragma once

#include "client/render/text/shaper.hpp"
#include "shared/level/object.hpp"

namespace tutti {

struct TextStyle {
  float size = 1;  // The size of an em, in the units of the box.
  // If set, the text shrinks towards this size until it fits its box.
  std::optional<float> min_size;
  Font font;
  HorizontalAlign horizontal = HorizontalAlign::center;
  VerticalAlign vertical = VerticalAlign::middle;
  bool wrap = false;
  Color color;
  std::optional<Color> halo;  // A rim that keeps it readable on any background.
};

struct TextLayout {
  float size = 1;                   // The one that was chosen.
  std::vector<PlacedGlyph> glyphs;  // From the centre of the box.
};

// Text that does not fit overflows. A word that is wider than the box is broken.
[[nodiscard]] TextLayout lay_out_text(Shaper& shaper, std::string_view text, Vec2 box,
                                      const TextStyle& style);

}  // namespace tutti
