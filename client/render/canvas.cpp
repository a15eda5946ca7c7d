#include "client/render/canvas.hpp"

#include "client/render/display.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

constexpr float kHaloGrowth = 0.3F;
constexpr float kShortestGradient = 1e-4F;

PackedColor packed(Color color) {
  const auto channel = [](float value) {
    return static_cast<std::uint8_t>(value > 0 ? std::lrint(min_of(value, 1) * 255) : 0);
  };
  return {channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

// Gives each point of a figure its share of a brush.
class VertexPainter {
 public:
  explicit VertexPainter(const Brush& brush)
      : brush_(brush),
        bottom_{.left = packed(brush.colors[0]), .right = packed(brush.colors[1])},
        varies_upwards_(brush.colors[0] != brush.colors[2] || brush.colors[1] != brush.colors[3]) {
    const Gradient& gradient = brush.gradient;
    const float span =
        std::abs(gradient.length) > kShortestGradient ? gradient.length : kShortestGradient;
    if (gradient.kind == Gradient::Kind::angled) slope_ = heading(gradient.angle) / span;
    if (gradient.kind == Gradient::Kind::radial) radial_scale_ = 2 / span;
  }

  [[nodiscard]] BatchVertex vertex_at(Vec2 point, Vec2 pixel) const {
    BatchVertex vertex = bottom_;
    vertex.position = pixel;
    const Vec2 share = point + Vec2{0.5F, 0.5F};
    if (varies_upwards_) {
      vertex.left = packed(mix(brush_.colors[0], brush_.colors[2], share.y));
      vertex.right = packed(mix(brush_.colors[1], brush_.colors[3], share.y));
    }
    vertex.ramp = radial_scale_ != 0 ? 0 : 0.5F + dot(point, slope_);
    vertex.radial = point * radial_scale_;
    const Vec2 uv = share * brush_.uv.tiling + brush_.uv.offset;
    vertex.uv = {uv.x, 1 - uv.y};  // An image's first row is its top.
    return vertex;
  }

 private:
  const Brush& brush_;
  BatchVertex bottom_;
  bool varies_upwards_;
  Vec2 slope_{1, 0};
  float radial_scale_ = 0;
};

}  // namespace

Result<std::unique_ptr<Graphics>> Graphics::create() {
  if (const Status display = check_display(); !display) return display.error();
  Result<std::unique_ptr<Batch>> batch = Batch::create();
  if (!batch) return batch.error();
  auto graphics = std::make_unique<Graphics>();
  graphics->batch = *std::move(batch);
  return graphics;
}

Canvas::Canvas(Graphics& graphics, sf::RenderTarget& target)
    : graphics_(graphics), batch_(*graphics.batch) {
  batch_.begin(target);
}

Canvas::~Canvas() { batch_.end(); }

void Canvas::fill(const Figure& figure, const Affine& to_pixels, const Brush& brush) {
  const float area = cross(to_pixels.x_axis, to_pixels.y_axis);
  if (area == 0 || !std::isfinite(area + to_pixels.origin.x + to_pixels.origin.y)) return;

  batch_.use(brush.texture != nullptr ? Material{Material::Kind::image, brush.texture, brush.wrap}
                                      : Material{});
  const auto first = static_cast<std::uint32_t>(batch_.vertices.size());
  const VertexPainter painter{brush};
  for (const Vec2 point : figure.mesh.vertices) {
    batch_.vertices.push_back(painter.vertex_at(point, to_pixels.point(point)));
  }
  for (const auto& triangle : figure.mesh.triangles) {
    for (const std::uint16_t corner : triangle) batch_.indices.push_back(first + corner);
  }
  add_rim(figure, first, area < 0);
}

void Canvas::add_rim(const Figure& figure, std::uint32_t first_vertex, bool is_mirrored) {
  for (const auto& edge : figure.outline) {
    const std::uint32_t from = first_vertex + edge[0];
    const std::uint32_t to = first_vertex + edge[1];
    const Vec2 along = batch_.vertices[to].position - batch_.vertices[from].position;
    const float span = length(along);
    if (!(span > 0)) continue;
    const Vec2 outward = Vec2{along.y, -along.x} / (is_mirrored ? -span : span);

    const auto outer = static_cast<std::uint32_t>(batch_.vertices.size());
    for (const std::uint32_t inner : {from, to}) {
      BatchVertex vertex = batch_.vertices[inner];
      vertex.position = vertex.position + outward;
      vertex.left[3] = 0;
      vertex.right[3] = 0;
      batch_.vertices.push_back(vertex);
    }
    batch_.indices.insert(batch_.indices.end(), {from, to, outer, to, outer + 1, outer});
  }
}

void Canvas::write(std::string_view text, Vec2 box, const Affine& to_pixels,
                   const TextStyle& style) {
  const TextLayout layout = lay_out_text(graphics_.shaper, text, box, style);
  const Affine ems_to_pixels = to_pixels * Affine{{layout.size, 0}, {0, layout.size}, {}};
  if (style.halo) add_glyphs(layout, ems_to_pixels, faded(*style.halo, style.color.a), kHaloGrowth);
  add_glyphs(layout, ems_to_pixels, style.color, 0);
}

void Canvas::write(std::string_view text, const Rect& box, const TextStyle& style) {
  write(text, box.size, {{1, 0}, {0, -1}, box.center()}, style);
}

float Canvas::width_in_ems(std::string_view line, const Font& font) {
  return graphics_.shaper.shape(line, font, reading_of(line))->width;
}

void Canvas::add_glyphs(const TextLayout& layout, const Affine& to_pixels, Color color,
                        float growth) {
  const PackedColor ink = packed(color);
  for (const PlacedGlyph& placed : layout.glyphs) {
    const AtlasGlyph glyph = atlas_glyph(placed);
    if (glyph.size.x == 0) continue;
    batch_.use({Material::Kind::glyph, &graphics_.atlas.texture()});
    const auto first = static_cast<std::uint32_t>(batch_.vertices.size());
    for (const Vec2 share : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
      const Vec2 point = placed.origin + glyph.top_left + glyph.size * Vec2{share.x, -share.y};
      batch_.vertices.push_back({.position = to_pixels.point(point),
                                 .left = ink,
                                 .ramp = growth,
                                 .uv = glyph.uv.corner + glyph.uv.size * share});
    }
    for (const std::uint32_t corner : {0, 1, 2, 1, 3, 2}) batch_.indices.push_back(first + corner);
  }
}

AtlasGlyph Canvas::atlas_glyph(const PlacedGlyph& glyph) {
  if (const auto found = graphics_.atlas.find(glyph.face, glyph.index)) return *found;
  batch_.flush();
  graphics_.atlas.clear();
  return graphics_.atlas.find(glyph.face, glyph.index).value();
}

}  // namespace tutti
