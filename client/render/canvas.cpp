#include "client/render/canvas.hpp"

#include <bit>

#include "client/render/display.hpp"
#include "shared/math/trig.hpp"

namespace tutti {
namespace {

constexpr float kHaloGrowth = 0.3F;
constexpr float kShortestGradient = 1e-4F;
// Beyond this a true disc would stray from its collider, and the wasted corners cost too much.
constexpr float kLargestCutoutPixels = 160;
// A cutout that is more stretched or sheared than this would grow spikes at its sharp corners.
constexpr float kMostCutoutStretch = 4;

// All four channels at once, and with no branch.
PackedColor packed(const Color& color, float opacity = 1) {
  using Floats [[gnu::vector_size(16)]] = float;
  using Wholes [[gnu::vector_size(16)]] = std::int32_t;
  using Octets [[gnu::vector_size(4)]] = std::uint8_t;
  Floats channels = std::bit_cast<Floats>(color) * Floats{1, 1, 1, opacity};
  channels = channels > 0 ? channels : 0;
  channels = channels < 1 ? channels : 1;
  const Wholes levels = __builtin_convertvector(channels * 255 + 0.5F, Wholes);
  return std::bit_cast<PackedColor>(__builtin_convertvector(levels, Octets));
}

// Painters write into the batch field by field. Building a vertex and then copying it stalls the
// processor, and took longer than all the rest.
struct FlatPainter {
  PackedColor color;

  void paint(BatchVertex& vertex, Vec2 /*point*/) const {
    vertex.left = color;
    vertex.right = color;
    vertex.ramp = 0;
    vertex.radial = {};
    vertex.uv = {};
  }
};

// Gives each point of a figure its share of a brush.
class VertexPainter {
 public:
  explicit VertexPainter(const Brush& brush)
      : brush_(brush),
        bottom_{packed(brush.colors[0]), packed(brush.colors[1])},
        varies_upwards_(brush.colors[0] != brush.colors[2] || brush.colors[1] != brush.colors[3]) {
    const Gradient& gradient = brush.gradient;
    const float span =
        std::abs(gradient.length) > kShortestGradient ? gradient.length : kShortestGradient;
    if (gradient.kind == Gradient::Kind::angled) slope_ = heading(gradient.angle) / span;
    if (gradient.kind == Gradient::Kind::radial) radial_scale_ = 2 / span;
  }

  void paint(BatchVertex& vertex, Vec2 point) const {
    vertex.left = bottom_[0];
    vertex.right = bottom_[1];
    const Vec2 share = point + Vec2{0.5F, 0.5F};
    if (varies_upwards_) {
      vertex.left = packed(mix(brush_.colors[0], brush_.colors[2], share.y));
      vertex.right = packed(mix(brush_.colors[1], brush_.colors[3], share.y));
    }
    vertex.ramp = radial_scale_ != 0 ? 0 : 0.5F + dot(point, slope_);
    vertex.radial = point * radial_scale_;
    const Vec2 uv = share * brush_.uv.tiling + brush_.uv.offset;
    // An image's first row is its top.
    vertex.uv = brush_.texture != nullptr ? Vec2{uv.x, 1 - uv.y} : Vec2{};
  }

 private:
  const Brush& brush_;
  std::array<PackedColor, 2> bottom_;
  bool varies_upwards_;
  Vec2 slope_{1, 0};
  float radial_scale_ = 0;
};

// The corners go from left to right, row by row.
[[gnu::always_inline]] inline BatchVertex* add_quad(Batch& batch, const Material& material) {
  const auto [vertices, indices, first] = batch.add(material, 4, 6);
  indices[0] = first;
  indices[1] = indices[3] = first + 1;
  indices[2] = indices[5] = first + 2;
  indices[4] = first + 3;
  return vertices;
}

// False if the mesh must be drawn instead.
bool add_cutout(Batch& batch, const Cutout& cutout, const Affine& to_pixels, const auto& painter) {
  const Affine square = to_pixels * cutout.place;
  const Vec2 sides{length(square.x_axis), length(square.y_axis)};
  const float area = std::abs(cross(square.x_axis, square.y_axis));
  const float longest = max_of(sides.x, sides.y);
  const bool is_fit =
      cutout.form == Cutout::Form::square
          ? sides.x * sides.y < kMostCutoutStretch * area
          : longest < kLargestCutoutPixels && longest * longest < kMostCutoutStretch * area;
  if (!is_fit) return false;

  // A pixel further out on every side, for the soft edge.
  const Vec2 reach = Vec2{0.5F, 0.5F} + Vec2{sides.y, sides.x} / area;
  BatchVertex* vertices = add_quad(batch, {});
  const auto write = [&](int corner, Vec2 uv) {
    painter.paint(vertices[corner], cutout.place.point(uv));
    vertices[corner].position = square.point(uv);
    vertices[corner].uv = uv;
    vertices[corner].form = cutout.form;
  };
  write(0, -reach);
  write(1, {reach.x, -reach.y});
  write(2, {-reach.x, reach.y});
  write(3, reach);
  return true;
}

void add_mesh(Batch& batch, const Material& material, const Figure& figure, const Affine& to_pixels,
              const auto& painter) {
  const Mesh& mesh = figure.mesh;
  auto [vertices, indices, first] =
      batch.add(material, mesh.vertices.size() + 2 * figure.outline.size(),
                3 * mesh.triangles.size() + 6 * figure.outline.size());
  std::uint32_t count = 0;
  for (const Vec2 point : mesh.vertices) {
    BatchVertex& vertex = vertices[count++];
    painter.paint(vertex, point);
    vertex.position = to_pixels.point(point);
    vertex.form = Cutout::Form::square;
  }
  for (const auto& triangle : mesh.triangles) {
    for (const std::uint16_t corner : triangle) *indices++ = first + corner;
  }

  const float handedness = cross(to_pixels.x_axis, to_pixels.y_axis) < 0 ? -1 : 1;
  for (const auto [from, to] : figure.outline) {
    const Vec2 along = vertices[to].position - vertices[from].position;
    const Vec2 outward = Vec2{along.y, -along.x} * (handedness / max_of(length(along), 1e-6F));
    const std::uint32_t outer = count;
    for (const std::uint16_t inner : {from, to}) {
      BatchVertex& vertex = vertices[count++] = vertices[inner];
      vertex.position = vertex.position + outward;
      vertex.left[3] = 0;
      vertex.right[3] = 0;
    }
    for (const auto corner : std::array<std::uint32_t, 6>{from, to, outer, to, outer + 1, outer}) {
      *indices++ = first + corner;
    }
  }
}

void add_figure(Batch& batch, const Material& material, const Figure& figure,
                const Affine& to_pixels, const auto& painter) {
  const float area = cross(to_pixels.x_axis, to_pixels.y_axis);
  if (area == 0 || !std::isfinite(area + to_pixels.origin.x + to_pixels.origin.y)) return;
  const bool may_cut = figure.cutout && material.texture == nullptr && batch.has_shaders();
  if (may_cut && add_cutout(batch, *figure.cutout, to_pixels, painter)) return;
  add_mesh(batch, material, figure, to_pixels, painter);
}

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
  const Material material = brush.texture != nullptr
                                ? Material{Material::Kind::image, brush.texture, brush.wrap}
                                : Material{};
  add_figure(batch_, material, figure, to_pixels, VertexPainter{brush});
}

void Canvas::fill(const Figure& figure, const Affine& to_pixels, const Color& color,
                  float opacity) {
  add_figure(batch_, {}, figure, to_pixels, FlatPainter{packed(color, opacity)});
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
    BatchVertex* vertex = add_quad(batch_, {Material::Kind::glyph, &graphics_.atlas.texture()});
    for (const Vec2 share : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
      const Vec2 point = placed.origin + glyph.top_left + glyph.size * Vec2{share.x, -share.y};
      *vertex++ = {.position = to_pixels.point(point),
                   .left = ink,
                   .ramp = growth,
                   .uv = glyph.uv.corner + glyph.uv.size * share};
    }
  }
}

AtlasGlyph Canvas::atlas_glyph(const PlacedGlyph& glyph) {
  if (const auto found = graphics_.atlas.find(glyph.face, glyph.index)) return *found;
  batch_.flush();
  graphics_.atlas.clear();
  return graphics_.atlas.find(glyph.face, glyph.index).value();
}

}  // namespace tutti
