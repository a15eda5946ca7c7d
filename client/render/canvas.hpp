#pragma once

#include "client/render/drawing/batch.hpp"
#include "client/render/drawing/figure.hpp"
#include "client/render/text/glyph_atlas.hpp"
#include "client/render/text/text_layout.hpp"
#include "shared/timeline/scene.hpp"

// Draws with OpenGL. A Canvas takes shapes and text, and SceneRenderer draws a whole scene on one.
// The subfolders are private: drawing/ batches triangles, text/ shapes letters, and post/ applies
// the post effects.
namespace tutti {

// What every canvas draws with. A program needs one.
struct Graphics {
  // Fails, with a sentence, where there is no display or no usable driver.
  static Result<std::unique_ptr<Graphics>> create();

  std::unique_ptr<Batch> batch;
  Shaper shaper;
  GlyphAtlas atlas;
};

// How a figure in the box from -0.5 to 0.5 is coloured.
struct Brush {
  CornerColors colors;
  Gradient gradient;
  const sf::Texture* texture = nullptr;
  TextureWrap wrap = TextureWrap::clamp;
  Uv uv;
};

constexpr Color faded(Color color, float opacity) {
  return {color.r, color.g, color.b, color.a * opacity};
}

// Draws smooth shapes and text into a window or a render texture, each over those before it. The
// picture is complete once the canvas is gone, and only one canvas may exist at a time.
class Canvas {
 public:
  Canvas(Graphics& graphics, sf::RenderTarget& target);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas();

  [[nodiscard]] Vec2 size() const { return batch_.target_size(); }
  [[nodiscard]] Fonts& fonts() { return graphics_.shaper.fonts(); }
  [[nodiscard]] Batch& batch() { return batch_; }

  // Until the next call, only `area` is touched.
  void clip(const std::optional<Rect>& area) { batch_.clip(area); }
  void clear(Color color) { batch_.clear(color); }

  // The soft rim lies outside the figure, so that figures that abut show no seam.
  void fill(const Figure& figure, const Affine& to_pixels, const Brush& brush);
  void fill(const Figure& figure, const Affine& to_pixels, const Color& color, float opacity = 1);

  // `to_pixels` places the box, which is centred on (0,0) with +y up.
  void write(std::string_view text, Vec2 box, const Affine& to_pixels, const TextStyle& style);
  void write(std::string_view text, const Rect& box, const TextStyle& style);
  [[nodiscard]] float width_in_ems(std::string_view line, const Font& font);

 private:
  void add_glyphs(const TextLayout& layout, const Affine& to_pixels, Color color, float growth);
  AtlasGlyph atlas_glyph(const PlacedGlyph& glyph);

  Graphics& graphics_;
  Batch& batch_;
};

}  // namespace tutti
