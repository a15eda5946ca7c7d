#pragma once

#include <map>

#include "client/render/text/fonts.hpp"
#include "shared/math/vec2.hpp"

namespace tutti {

// Lengths are in ems, and +y is up.
struct PlacedGlyph {
  Face face = nullptr;
  std::uint32_t index = 0;
  Vec2 origin;  // On the baseline.
};

// One character as a reader counts them.
struct ShapedCharacter {
  std::size_t offset = 0;  // Where its first byte lies in the text.
  float advance = 0;
  bool is_space = false;
  bool may_end_line = false;
};

struct ShapedLine {
  std::vector<PlacedGlyph> glyphs;          // From left to right.
  std::vector<ShapedCharacter> characters;  // In the order of the text.
  float width = 0;
};

enum class TextDirection : std::uint8_t { left_to_right, right_to_left };

// That of the first letter that has a direction.
[[nodiscard]] TextDirection reading_of(std::string_view paragraph);

// Turns a line of text in any mix of scripts into glyphs, and remembers what it has done lately.
class Shaper {
 public:
  [[nodiscard]] Fonts& fonts() { return fonts_; }
  // A bad byte is drawn as U+FFFD.
  std::shared_ptr<const ShapedLine> shape(std::string_view line, const Font& font,
                                          TextDirection reading);

 private:
  Fonts fonts_;
  std::map<std::tuple<std::string, Font, TextDirection>, std::shared_ptr<const ShapedLine>>
      remembered_;
  std::size_t remembered_bytes_ = 0;
};

}  // namespace tutti
