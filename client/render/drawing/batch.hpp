#pragma once

#include <memory>
#include <optional>

#include "client/render/drawing/figure.hpp"
#include "client/render/rect.hpp"
#include "shared/core/result.hpp"
#include "shared/level/object.hpp"

namespace sf {
class RenderTarget;
class Shader;
class Texture;
}  // namespace sf

namespace tutti {

using PackedColor = std::array<std::uint8_t, 4>;

// A pixel's colour lies between `left` and `right`, at the share clamp(ramp + |radial|). Each part
// is linear across a triangle, so one draw call holds every kind of gradient exactly.
struct BatchVertex {
  Vec2 position;  // In pixels.
  PackedColor left;
  PackedColor right;
  float ramp = 0;  // For a glyph: how far to grow its outline, as a share of the distance field.
  Vec2 radial;
  Vec2 uv;  // Without a texture: the place in a cutout's square, or (0,0) to fill every pixel.
  Cutout::Form form = Cutout::Form::square;
};

struct Material {
  enum class Kind : std::uint8_t { plain, image, glyph };
  Kind kind = Kind::plain;
  const sf::Texture* texture = nullptr;
  TextureWrap wrap = TextureWrap::clamp;

  friend bool operator==(const Material&, const Material&) = default;
};

// Gathers triangles, and draws each run of one material in one call.
class Batch {
 public:
  // Where to write one shape. Its indices count from `first`.
  struct Room {
    BatchVertex* vertices;
    std::uint32_t* indices;
    std::uint32_t first;
  };

  static Result<std::unique_ptr<Batch>> create();
  ~Batch();

  // Between these two, nothing else may draw.
  void begin(sf::RenderTarget& target);
  void end();

  // The caller fills all of it before the next call.
  Room add(const Material& material, std::size_t vertices, std::size_t indices) {
    if (material != material_ || vertex_count_ + vertices > vertices_.size() ||
        index_count_ + indices > indices_.size()) {
      make_room(material, vertices, indices);
    }
    const Room room{vertices_.data() + vertex_count_, indices_.data() + index_count_,
                    static_cast<std::uint32_t>(vertex_count_)};
    vertex_count_ += vertices;
    index_count_ += indices;
    return room;
  }
  void clip(const std::optional<Rect>& area);
  void clear(Color color);
  void flush();

  // These three work on what has been drawn so far. A copy's first row is the area's lowest.
  void copy(const Rect& area, sf::Texture& into);
  // The shader's vertices are the corners of the square from -1 to 1.
  enum class Covering : std::uint8_t { replaces, multiplies };
  void cover(const Rect& area, const sf::Shader& shader, Covering covering = Covering::replaces);
  // From 0 to 1, judged by a few rows.
  [[nodiscard]] float mean_brightness(const Rect& area);

  // Without them there are no cutouts or post effects, and gradients and text are coarser.
  [[nodiscard]] bool has_shaders() const { return has_shaders_; }
  // The driver draws on the processor, and has no screen to wait for.
  [[nodiscard]] bool is_software() const;
  [[nodiscard]] const std::string& driver_name() const;
  [[nodiscard]] Vec2 target_size() const { return target_size_; }
  [[nodiscard]] int draw_calls() const { return draw_calls_; }  // Since begin().

 private:
  struct Driver;
  explicit Batch(std::unique_ptr<Driver> driver);
  void make_room(const Material& material, std::size_t vertices, std::size_t indices);

  std::unique_ptr<Driver> driver_;
  bool has_shaders_;
  // They only grow, and the counts say how much of each is waiting.
  std::vector<BatchVertex> vertices_;
  std::vector<std::uint32_t> indices_;
  std::size_t vertex_count_ = 0;
  std::size_t index_count_ = 0;
  std::vector<PackedColor> row_;
  sf::RenderTarget* target_ = nullptr;
  Vec2 target_size_;
  Material material_;
  int draw_calls_ = 0;
};

}  // namespace tutti
