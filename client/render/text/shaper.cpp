#include "client/render/text/shaper.hpp"

#include <raqm.h>
#include <utf8proc.h>

#include "shared/core/c_library.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxRememberedBytes = 1 << 18;  // The cache is measured by its text.
constexpr float kShapingUnitsPerEm = 64.0F * kFacePixels;

// Takes the first code point off `text`.
std::int32_t take_code_point(std::string_view& text) {
  std::int32_t point = 0;
  const auto size = utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &point);
  text.remove_prefix(size > 0 ? size : 1);
  return size > 0 ? point : 0xfffd;
}

struct Letters {
  std::vector<std::uint32_t> points;
  std::vector<Face> faces;              // By code point, as is the next.
  std::vector<std::size_t> characters;  // The index of the character that it is part of.
};

Letters split_into_letters(std::string_view line, const Font& font, Fonts& fonts,
                           std::vector<ShapedCharacter>& characters) {
  Letters letters;
  for (std::string_view rest : graphemes(line)) {
    const auto offset = static_cast<std::size_t>(rest.data() - line.data());
    const std::size_t first = letters.points.size();
    while (!rest.empty()) letters.points.push_back(take_code_point(rest));
    std::uint32_t& base = letters.points[first];
    if (base < ' ') base = ' ';

    // Accents stay in the face of their letter, or they could not be placed on it.
    letters.faces.resize(letters.points.size(), fonts.face_for(font, base));
    letters.characters.resize(letters.points.size(), characters.size());
    // Wide scripts put no spaces between their words, and begin no line with a full stop.
    const bool is_wide = utf8proc_charwidth(static_cast<std::int32_t>(base)) == 2;
    const utf8proc_category_t category = utf8proc_category(static_cast<std::int32_t>(base));
    const bool closes = category == UTF8PROC_CATEGORY_PO || category == UTF8PROC_CATEGORY_PE;
    if (is_wide && closes && !characters.empty()) characters.back().may_end_line = false;
    characters.push_back({.offset = offset,
                          .is_space = base == ' ',
                          .may_end_line = base == ' ' || base == '-' ||
                                          (is_wide && category != UTF8PROC_CATEGORY_PS)});
  }
  return letters;
}

bool lay_out(raqm_t* raqm, const Letters& letters, TextDirection reading) {
  if (letters.points.empty() || letters.faces.front() == nullptr) return false;
  if (!raqm_set_text(raqm, letters.points.data(), letters.points.size())) return false;
  for (std::size_t i = 0; i < letters.faces.size(); ++i) {
    Face face = letters.faces[i] != nullptr ? letters.faces[i] : letters.faces.front();
    raqm_set_freetype_face_range(raqm, face, i, 1);
  }
  raqm_set_freetype_load_flags(raqm, FT_LOAD_NO_HINTING);
  raqm_set_par_direction(
      raqm, reading == TextDirection::right_to_left ? RAQM_DIRECTION_RTL : RAQM_DIRECTION_LTR);
  return raqm_layout(raqm);
}

ShapedLine shape_afresh(std::string_view line, const Font& font, TextDirection reading,
                        Fonts& fonts) {
  ShapedLine shaped;
  const Letters letters = split_into_letters(line, font, fonts, shaped.characters);
  const Owned<raqm_t, raqm_destroy> raqm{raqm_create()};
  if (!lay_out(raqm.get(), letters, reading)) return shaped;

  const auto ems = [](int units) { return static_cast<float>(units) / kShapingUnitsPerEm; };
  std::size_t count = 0;
  const raqm_glyph_t* glyphs = raqm_get_glyphs(raqm.get(), &count);
  for (const raqm_glyph_t& glyph : std::span{glyphs, count}) {
    const Vec2 origin{shaped.width + ems(glyph.x_offset), ems(glyph.y_offset)};
    shaped.glyphs.push_back({glyph.ftface, glyph.index, origin});
    shaped.characters[letters.characters.at(glyph.cluster)].advance += ems(glyph.x_advance);
    shaped.width += ems(glyph.x_advance);
  }
  return shaped;
}

}  // namespace

TextDirection reading_of(std::string_view paragraph) {
  while (!paragraph.empty()) {
    const auto kind = utf8proc_get_property(take_code_point(paragraph))->bidi_class;
    if (kind == UTF8PROC_BIDI_CLASS_L) break;
    if (kind == UTF8PROC_BIDI_CLASS_R || kind == UTF8PROC_BIDI_CLASS_AL) {
      return TextDirection::right_to_left;
    }
  }
  return TextDirection::left_to_right;
}

std::shared_ptr<const ShapedLine> Shaper::shape(std::string_view line, const Font& font,
                                                TextDirection reading) {
  if (remembered_bytes_ > kMaxRememberedBytes) {
    remembered_.clear();
    remembered_bytes_ = 0;
  }
  std::shared_ptr<const ShapedLine>& shaped = remembered_[{std::string{line}, font, reading}];
  if (!shaped) {
    shaped = std::make_shared<ShapedLine>(shape_afresh(line, font, reading, fonts_));
    remembered_bytes_ += line.size() + 1;
  }
  return shaped;
}

}  // namespace tutti
