#pragma once

#include <memory>
#include <optional>

#include "client/render/rect.hpp"
#include "shared/core/result.hpp"
#include "shared/level/object.hpp"

namespace sf {
class RenderTarget;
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
  Vec2 uv;
};

struct Material {
  enum class Kind : std::uint8_t { plain, image, glyph };
  Kind kind = Kind::plain;
  const sf::Texture* texture = nullptr;
  TextureWrap wrap = TextureWrap::clamp;

  friend bool operator==(const Material&, const Material&) = default;
};

// Gathers triangles, and draws each run of one material in one call. It holds all our OpenGL.
class Batch {
 public:
  // Fails where the driver has no shaders.
  static Result<std::unique_ptr<Batch>> create();
  ~Batch();

  // Between these two, nothing else may draw.
  void begin(sf::RenderTarget& target);
  void end();

  // Call it before adding each shape.
  void use(const Material& material);
  void clip(const std::optional<Rect>& area);
  void clear(Color color);
  void flush();

  // The driver draws on the processor, and has no screen to wait for.
  [[nodiscard]] bool is_software() const;
  [[nodiscard]] Vec2 target_size() const { return target_size_; }
  [[nodiscard]] int draw_calls() const { return draw_calls_; }  // Since begin().

  std::vector<BatchVertex> vertices;
  std::vector<std::uint32_t> indices;

 private:
  struct Driver;
  explicit Batch(std::unique_ptr<Driver> driver);

  std::unique_ptr<Driver> driver_;
  sf::RenderTarget* target_ = nullptr;
  Vec2 target_size_;
  Material material_;
  int draw_calls_ = 0;
};

}  // namespace tutti
