#include "client/render/text/glyph_atlas.hpp"

#include <SFML/Graphics/Texture.hpp>
#include <freetype/freetype.h>

namespace tutti {
namespace {

constexpr unsigned kAtlasSide = 2048;                // The shader of glyphs relies on it.
constexpr unsigned kMaxGlyphSide = 8 * kFacePixels;  // A level's own font can claim any size.

bool render_distance_field(Face face, std::uint32_t index) {
  if (FT_Load_Glyph(face, index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) return false;
  const FT_Bitmap& bitmap = face->glyph->bitmap;
  if (bitmap.width == 0 || bitmap.rows == 0) return false;
  if (bitmap.width > kMaxGlyphSide || bitmap.rows > kMaxGlyphSide) return false;
  // Going through a bitmap is quicker than from the outline, and copes with crossing contours.
  return FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) == 0 &&
         FT_Render_Glyph(face->glyph, FT_RENDER_MODE_SDF) == 0;
}

Bytes as_alpha(const FT_Bitmap& bitmap) {
  Bytes pixels;
  pixels.reserve(std::size_t{4} * bitmap.width * bitmap.rows);
  for (std::ptrdiff_t row = 0; row < bitmap.rows; ++row) {
    for (const std::uint8_t depth : std::span{bitmap.buffer + row * bitmap.pitch, bitmap.width}) {
      pixels.insert(pixels.end(), {255, 255, 255, depth});
    }
  }
  return pixels;
}

Vec2 as_vector(auto x, auto y) { return {static_cast<float>(x), static_cast<float>(y)}; }

}  // namespace

GlyphAtlas::GlyphAtlas() : texture_(std::make_unique<sf::Texture>()) {
  if (!texture_->create(kAtlasSide, kAtlasSide)) {
    throw std::runtime_error("the graphics driver has no room for the glyph atlas");
  }
  texture_->setSmooth(true);
}

GlyphAtlas::~GlyphAtlas() = default;

std::optional<AtlasGlyph> GlyphAtlas::find(Face face, std::uint32_t index) {
  if (const auto known = glyphs_.find({face, index}); known != glyphs_.end()) return known->second;
  const std::optional<AtlasGlyph> added = add(face, index);
  if (added) glyphs_[{face, index}] = *added;
  return added;
}

void GlyphAtlas::clear() {
  glyphs_.clear();
  next_ = {};
  row_height_ = 0;
}

std::optional<AtlasGlyph> GlyphAtlas::add(Face face, std::uint32_t index) {
  if (!render_distance_field(face, index)) return AtlasGlyph{};
  const FT_GlyphSlotRec& slot = *face->glyph;
  const std::optional<Place> place = reserve(slot.bitmap.width, slot.bitmap.rows);
  if (!place) return std::nullopt;
  texture_->update(as_alpha(slot.bitmap).data(), slot.bitmap.width, slot.bitmap.rows, place->x,
                   place->y);

  // From the centre of the first texel to that of the last, so that no neighbour bleeds in.
  const Vec2 size = as_vector(slot.bitmap.width - 1, slot.bitmap.rows - 1);
  const Vec2 top_left = as_vector(slot.bitmap_left, slot.bitmap_top) + Vec2{0.5F, -0.5F};
  const Vec2 corner = as_vector(place->x, place->y) + Vec2{0.5F, 0.5F};
  return AtlasGlyph{
      top_left / kFacePixels, size / kFacePixels, {corner / kAtlasSide, size / kAtlasSide}};
}

std::optional<GlyphAtlas::Place> GlyphAtlas::reserve(unsigned width, unsigned height) {
  if (next_.x + width > kAtlasSide) {
    next_ = {0, next_.y + row_height_};
    row_height_ = 0;
  }
  if (next_.y + height > kAtlasSide) return std::nullopt;
  const Place place = next_;
  next_.x += width;
  row_height_ = std::max(row_height_, height);
  return place;
}

}  // namespace tutti
