#pragma once

#include <map>
#include <optional>

#include "client/render/rect.hpp"
#include "client/render/text/fonts.hpp"

namespace sf {
class Texture;
}

namespace tutti {

struct AtlasGlyph {
  Vec2 top_left;  // In ems from the glyph's origin; +y is up.
  Vec2 size;      // In ems. Zero if there is nothing to draw.
  Rect uv;
};

// One texture of signed distance fields, which stay sharp at any size and angle.
class GlyphAtlas {
 public:
  GlyphAtlas();
  ~GlyphAtlas();

  // Nothing if the atlas is full: draw what is waiting, clear it and ask again.
  std::optional<AtlasGlyph> find(Face face, std::uint32_t index);
  void clear();
  [[nodiscard]] const sf::Texture& texture() const { return *texture_; }

 private:
  struct Place {
    unsigned x = 0;
    unsigned y = 0;
  };

  std::optional<AtlasGlyph> add(Face face, std::uint32_t index);
  std::optional<Place> reserve(unsigned width, unsigned height);

  std::unique_ptr<sf::Texture> texture_;
  std::map<std::pair<Face, std::uint32_t>, AtlasGlyph> glyphs_;
  Place next_;
  unsigned row_height_ = 0;
};

}  // namespace tutti
