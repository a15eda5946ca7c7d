#include "client/render/scene_renderer.hpp"

#include <algorithm>

#include "shared/timeline/visible_text.hpp"

namespace tutti {
namespace {

bool is_transparent(const CornerColors& colors) {
  return std::ranges::all_of(colors, [](const Color& color) { return color.a <= 0; });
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
  const float longest = max_of(length(box.x_axis), length(box.y_axis));
  return min_of(1, std::abs(cross(box.x_axis, box.y_axis)) / longest);
}

}  // namespace

SceneRenderer::SceneRenderer(std::shared_ptr<const BakedLevel> baked, const MediaFiles& media,
                             Fonts& fonts)
    : baked_(std::move(baked)), instances_(baked_->instances()), media_(instances_, media, fonts) {}

void SceneRenderer::draw(Canvas& canvas, const Scene& scene, const Viewport& viewport,
                         const std::function<void()>& draw_avatars) {
  if (viewport.frame() != viewport.area()) {
    canvas.clip(viewport.area());
    canvas.clear(kBlack);
  }
  canvas.clip(viewport.frame());
  canvas.clear(scene.background);

  gather(scene);
  auto item = items_.begin();
  for (; item != items_.end() && item->order.first <= 0; ++item) {
    draw_item(canvas, *item->object, viewport);
  }
  if (draw_avatars) draw_avatars();
  for (; item != items_.end(); ++item) draw_item(canvas, *item->object, viewport);
  canvas.clip(std::nullopt);
}

void SceneRenderer::gather(const Scene& scene) {
  texts_.clear();
  for (const SceneText& text : scene.texts) texts_[text.instance] = &text;
  items_.clear();
  for (const SceneObject& object : scene.objects) {
    if (!object.drawn || is_transparent(object.colors)) continue;
    items_.push_back({{instances_[object.instance].layer, object.instance}, &object});
  }
  std::ranges::sort(items_, {}, &Item::order);
}

void SceneRenderer::draw_item(Canvas& canvas, const SceneObject& object, const Viewport& viewport) {
  if (const auto text = texts_.find(object.instance); text != texts_.end()) {
    draw_text(canvas, *text->second, object.colors[0], viewport);
  } else {
    draw_shape(canvas, object, viewport);
  }
}

void SceneRenderer::draw_shape(Canvas& canvas, const SceneObject& object,
                               const Viewport& viewport) {
  const Mesh* mesh = baked_->shape(object.instance);
  const Affine box = viewport.world_to_pixels() * object.box;
  if (mesh == nullptr || !reaches_into(box, viewport.frame())) return;

  const Object& authored = *instances_[object.instance].object;
  Brush brush{object.colors, object.gradient, media_.texture(authored.texture),
              authored.texture_wrap, object.uv};
  const float opacity = sliver_opacity(box);
  for (Color& color : brush.colors) color = faded(color, opacity);
  canvas.fill(figures_.try_emplace(mesh, *mesh).first->second, box, brush);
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
