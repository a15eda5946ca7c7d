#include "client/render/text/text_layout.hpp"

#include <limits>

namespace tutti {
namespace {

constexpr float kLineHeight = 1.2F;
constexpr float kBaseline = 0.96F;  // Below a line's top: puts capitals in its middle.
constexpr int kFittingSteps = 12;

struct Paragraph {
  std::string_view text;
  TextDirection reading = TextDirection::left_to_right;
  std::shared_ptr<const ShapedLine> shaped;
};

struct TextLine {
  std::string_view text;
  TextDirection reading = TextDirection::left_to_right;
  float width = 0;
  bool breaks_word = false;
};

std::vector<Paragraph> shape_paragraphs(Shaper& shaper, std::string_view text, const Font& font) {
  std::vector<Paragraph> paragraphs;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    std::string_view part = text.substr(start, end - start);
    if (part.ends_with('\r')) part.remove_suffix(1);
    const TextDirection reading = reading_of(part);
    paragraphs.push_back({part, reading, shaper.shape(part, font, reading)});
    start = end + 1;
  }
  return paragraphs;
}

// The index after the last character of the line that starts at `first`.
std::size_t line_end(std::span<const ShapedCharacter> characters, std::size_t first, float room) {
  std::size_t last_break = first;
  for (std::size_t i = first; i < characters.size(); ++i) {
    room -= characters[i].advance;
    if (room < 0 && i > first && !characters[i].is_space) {
      return last_break > first ? last_break : i;
    }
    if (characters[i].may_end_line) last_break = i + 1;
  }
  return characters.size();
}

void break_paragraph(const Paragraph& paragraph, float room, std::vector<TextLine>& lines) {
  const std::vector<ShapedCharacter>& characters = paragraph.shaped->characters;
  const auto offset = [&](std::size_t index) {
    return index < characters.size() ? characters[index].offset : paragraph.text.size();
  };
  std::size_t first = 0;
  do {
    const std::size_t next = line_end(characters, first, room);
    const bool is_wrapped = next < characters.size();
    std::size_t end = next;
    while (is_wrapped && end > first && characters[end - 1].is_space) --end;

    TextLine line{.text = paragraph.text.substr(offset(first), offset(end) - offset(first)),
                  .reading = paragraph.reading,
                  .breaks_word = is_wrapped && !characters[next - 1].may_end_line};
    for (std::size_t i = first; i < end; ++i) line.width += characters[i].advance;
    lines.push_back(line);
    first = next;
  } while (first < characters.size());
}

std::vector<TextLine> break_lines(std::span<const Paragraph> paragraphs, float width, bool wrap) {
  std::vector<TextLine> lines;
  const float room = wrap ? width : std::numeric_limits<float>::infinity();
  for (const Paragraph& paragraph : paragraphs) break_paragraph(paragraph, room, lines);
  return lines;
}

float fitted_size(std::span<const Paragraph> paragraphs, Vec2 box, const TextStyle& style) {
  const auto fits = [&](float size) {
    const std::vector<TextLine> lines = break_lines(paragraphs, box.x / size, style.wrap);
    for (const TextLine& line : lines) {
      if (line.breaks_word || line.width * size > box.x) return false;
    }
    return static_cast<float>(lines.size()) * kLineHeight * size <= box.y;
  };
  if (!style.min_size || *style.min_size >= style.size || fits(style.size)) return style.size;
  float small = max_of(*style.min_size, 0);
  float large = style.size;
  for (int step = 0; step < kFittingSteps; ++step) {
    const float middle = (small + large) / 2;
    (fits(middle) ? small : large) = middle;
  }
  return small;
}

// How much of the spare room goes before the text.
float share_before(HorizontalAlign align) {
  return align == HorizontalAlign::left ? 0.0F : align == HorizontalAlign::right ? 1.0F : 0.5F;
}

float share_before(VerticalAlign align) {
  return align == VerticalAlign::top ? 0.0F : align == VerticalAlign::bottom ? 1.0F : 0.5F;
}

}  // namespace

TextLayout lay_out_text(Shaper& shaper, std::string_view text, Vec2 box, const TextStyle& style) {
  const std::vector<Paragraph> paragraphs = shape_paragraphs(shaper, text, style.font);
  TextLayout layout{.size = fitted_size(paragraphs, box, style)};
  if (!(layout.size > 0)) return layout;

  const Vec2 room = box / layout.size;
  const std::vector<TextLine> lines = break_lines(paragraphs, room.x, style.wrap);
  const float height = static_cast<float>(lines.size()) * kLineHeight;
  float baseline = room.y / 2 - (room.y - height) * share_before(style.vertical) - kBaseline;
  for (const TextLine& line : lines) {
    // Shaped again on its own, since right-to-left runs are ordered line by line.
    const auto shaped = shaper.shape(line.text, style.font, line.reading);
    const float left = (room.x - shaped->width) * share_before(style.horizontal) - room.x / 2;
    for (const PlacedGlyph& glyph : shaped->glyphs) {
      layout.glyphs.push_back({glyph.face, glyph.index, glyph.origin + Vec2{left, baseline}});
    }
    baseline -= kLineHeight;
  }
  return layout;
}

}  // namespace tutti
