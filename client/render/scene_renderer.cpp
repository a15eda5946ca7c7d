#include "client/render/scene_renderer.hpp"

#include <algorithm>
#include <cstring>

#include "client/render/drawing/round_mesh.hpp"
#include "shared/timeline/visible_text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kPrefetchDistance = 12;
// From this size on, the sides of a circle stray from it by over a third of a pixel.
constexpr float kLargePixels = 160;
constexpr std::size_t kMaxRoundFigures = 4096;
constexpr Color kColliderTint{0.2F, 1, 0.3F, 0.55F};

bool is_transparent(const CornerColors& colors) {
  return std::ranges::all_of(colors, [](const Color& color) { return color.a <= 0; });
}

bool is_one_color(const CornerColors& colors) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a miss only takes the slower way.
  return std::memcmp(&colors[0], &colors[1], 3 * sizeof(Color)) == 0;
}

bool reaches_into(const Affine& box, const Rect& frame) {
  const Vec2 size{std::abs(box.x_axis.x) + std::abs(box.y_axis.x),
                  std::abs(box.x_axis.y) + std::abs(box.y_axis.y)};
  const Vec2 reach = (size + frame.size) * 0.5F;
  const Vec2 offset = box.origin - frame.center();
  return std::abs(offset.x) <= reach.x && std::abs(offset.y) <= reach.y;
}

// The soft rim would keep a sliver a pixel wide, so what is thinner than that fades instead.
float sliver_opacity(const Affine& box) {
  const float area = std::abs(cross(box.x_axis, box.y_axis));
  const float longest_squared = max_of(dot(box.x_axis, box.x_axis), dot(box.y_axis, box.y_axis));
  return area * area >= longest_squared ? 1 : area / std::sqrt(longest_squared);
}

}  // namespace

SceneRenderer::SceneRenderer(std::shared_ptr<const BakedLevel> baked, const MediaFiles& media,
                             Fonts& fonts)
    : baked_(std::move(baked)),
      instances_(baked_->instances()),
      media_(instances_, media, fonts),
      order_(instances_),
      looks_(instances_.size()),
      post_(baked_->level().fps) {
  for (InstanceIndex index = 0; index < instances_.size(); ++index) {
    looks_[order_.rank_of(index)] = {figure_of(baked_->shape(index)),
                                     media_.texture(instances_[index].object->texture)};
  }
}

const Figure* SceneRenderer::figure_of(const Mesh* mesh) {
  return mesh != nullptr ? &figures_.try_emplace(mesh, *mesh).first->second : nullptr;
}

const Figure* SceneRenderer::figure_when_large(InstanceIndex instance, const Figure* usual) {
  const auto* shape = std::get_if<CatalogueShape>(&instances_[instance].object->shape);
  if (shape == nullptr || shape->form != ShapeForm::circle || usual->mesh.triangles.empty())
    return usual;
  if (const auto made = round_figures_.find(usual); made != round_figures_.end())
    return &made->second;
  if (round_figures_.size() == kMaxRoundFigures) return usual;
  return &round_figures_.try_emplace(usual, round_mesh(*shape)).first->second;
}

void SceneRenderer::draw(Canvas& canvas, const Scene& scene, const Viewport& viewport,
                         const std::function<void()>& draw_avatars, const RenderOptions& options) {
  if (viewport.frame() != viewport.area()) {
    canvas.clip(viewport.area());
    canvas.clear(kBlack);
  }
  canvas.clip(viewport.frame());
  canvas.clear(scene.background);

  const std::span<const DrawOrder::Entry> entries = order_.sort(scene.objects);
  const auto foreground =
      std::ranges::lower_bound(entries, order_.foreground(), {}, &DrawOrder::Entry::rank);
  draw_objects(canvas, scene, {entries.begin(), foreground}, viewport);
  if (draw_avatars) draw_avatars();
  draw_objects(canvas, scene, {foreground, entries.end()}, viewport);
  if (options.show_colliders) draw_colliders(canvas, scene, viewport);
  post_.apply(canvas, scene, viewport, options);
  canvas.clip(std::nullopt);
}

void SceneRenderer::draw_objects(Canvas& canvas, const Scene& scene,
                                 std::span<const DrawOrder::Entry> entries,
                                 const Viewport& viewport) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    // The order of layers jumps about in the scene, which the processor cannot foresee.
    if (i + kPrefetchDistance < entries.size()) {
      const std::size_t coming = entries[i + kPrefetchDistance].object;
      __builtin_prefetch(&scene.objects[coming].box);
      __builtin_prefetch(&scene.looks[coming].colors.front());
      __builtin_prefetch(&scene.looks[coming].colors.back());
    }
    const SceneObject& object = scene.objects[entries[i].object];
    const SceneLook& paint = scene.look_of(object);
    if (is_transparent(paint.colors)) continue;
    if (object.text != kNoText) {
      draw_text(canvas, scene.texts[object.text], paint.colors[0], viewport);
    } else {
      draw_shape(canvas, object, paint, looks_[entries[i].rank], viewport);
    }
  }
}

void SceneRenderer::draw_shape(Canvas& canvas, const SceneObject& object, const SceneLook& paint,
                               const Look& look, const Viewport& viewport) {
  const Affine box = viewport.world_to_pixels() * object.box;
  if (look.figure == nullptr || !reaches_into(box, viewport.frame())) return;
  const float opacity = sliver_opacity(box);
  const bool is_large = max_of(dot(box.x_axis, box.x_axis), dot(box.y_axis, box.y_axis)) >=
                        kLargePixels * kLargePixels;
  const Figure& figure = is_large ? *figure_when_large(object.instance, look.figure) : *look.figure;
  if (look.texture == nullptr && is_one_color(paint.colors)) {
    return canvas.fill(figure, box, paint.colors[0], opacity);
  }
  Brush brush{paint.colors, paint.gradient, look.texture, {}, paint.uv};
  if (look.texture != nullptr) brush.wrap = instances_[object.instance].object->texture_wrap;
  for (Color& color : brush.colors) color = faded(color, opacity);
  canvas.fill(figure, box, brush);
}

void SceneRenderer::draw_colliders(Canvas& canvas, const Scene& scene, const Viewport& viewport) {
  for (const SceneObject& object : scene.objects) {
    if (!object.hurts) continue;
    const Figure* figure = figure_of(baked_->collider(object.instance));
    const Affine box = viewport.world_to_pixels() * object.box;
    if (figure != nullptr && reaches_into(box, viewport.frame())) {
      canvas.fill(*figure, box, kColliderTint);
    }
  }
}

void SceneRenderer::draw_text(Canvas& canvas, const SceneText& text, Color color,
                              const Viewport& viewport) {
  const Text& authored = *instances_[text.instance].object->text;
  canvas.write(visible_text(authored, text.fill, text.appearing),
               {std::abs(text.size.x), std::abs(text.size.y)},
               viewport.world_to_pixels() * text.frame,
               {.size = text.max_font_size,
                .min_size = text.min_font_size,
                .font = media_.font(authored.font),
                .horizontal = authored.horizontal,
                .vertical = authored.vertical,
                .wrap = authored.wrap,
                .color = color});
}

}  // namespace tutti
