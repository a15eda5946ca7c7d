#pragma once

#include <functional>
#include <unordered_map>

#include "client/render/canvas.hpp"
#include "client/render/drawing/level_media.hpp"
#include "client/render/post/post_processor.hpp"
#include "client/render/viewport.hpp"
#include "shared/timeline/baked_level.hpp"
#include "shared/timeline/draw_order.hpp"

namespace tutti {

// Draws the scenes of one level.
class SceneRenderer {
 public:
  SceneRenderer(std::shared_ptr<const BakedLevel> baked, const MediaFiles& media, Fonts& fonts);

  [[nodiscard]] const std::vector<std::string>& warnings() const { return media_.warnings(); }

  // Covers the viewport's area, with black bars outside its frame. `draw_avatars` is called
  // between layers 0 and 1. Post effects apply to all of that, and to nothing drawn later.
  void draw(Canvas& canvas, const Scene& scene, const Viewport& viewport,
            const std::function<void()>& draw_avatars = {}, const RenderOptions& options = {});
  // Only the objects, over what the canvas holds.
  void draw_over(Canvas& canvas, const Scene& scene, const Viewport& viewport) {
    draw_objects(canvas, scene, order_.sort(scene.objects), viewport);
  }
  // Where the latest picture shows what was drawn at a pixel.
  [[nodiscard]] const Lens& lens() const { return post_.lens(); }

 private:
  struct Look {
    const Figure* figure = nullptr;
    const sf::Texture* texture = nullptr;
  };

  const Figure* figure_of(const Mesh* mesh);
  const Figure* figure_when_large(InstanceIndex instance, const Figure* usual);
  void draw_objects(Canvas& canvas, const Scene& scene, std::span<const DrawOrder::Entry> entries,
                    const Viewport& viewport);
  void draw_shape(Canvas& canvas, const SceneObject& object, const SceneLook& paint,
                  const Look& look, const Viewport& viewport);
  void draw_colliders(Canvas& canvas, const Scene& scene, const Viewport& viewport);
  void draw_text(Canvas& canvas, const SceneText& text, Color color, const Viewport& viewport);

  std::shared_ptr<const BakedLevel> baked_;
  std::span<const Instance> instances_;
  LevelMedia media_;
  std::unordered_map<const Mesh*, Figure> figures_;
  std::unordered_map<const Figure*, Figure> round_figures_;
  DrawOrder order_;
  std::vector<Look> looks_;  // By rank.
  PostProcessor post_;
};

}  // namespace tutti
