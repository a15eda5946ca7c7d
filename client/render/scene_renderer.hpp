#pragma once

#include <functional>
#include <unordered_map>

#include "client/render/canvas.hpp"
#include "client/render/level_media.hpp"
#include "client/render/viewport.hpp"
#include "shared/timeline/baked_level.hpp"

namespace tutti {

// Draws the scenes of one level.
class SceneRenderer {
 public:
  SceneRenderer(std::shared_ptr<const BakedLevel> baked, const MediaFiles& media, Fonts& fonts);

  [[nodiscard]] const std::vector<std::string>& warnings() const { return media_.warnings(); }

  // Covers the viewport's area, with black bars outside its frame. `draw_avatars` is called
  // between layers 0 and 1.
  void draw(Canvas& canvas, const Scene& scene, const Viewport& viewport,
            const std::function<void()>& draw_avatars = {});

 private:
  struct Item {
    std::pair<std::int32_t, InstanceIndex> order;
    const SceneObject* object = nullptr;
  };

  void gather(const Scene& scene);
  void draw_item(Canvas& canvas, const SceneObject& object, const Viewport& viewport);
  void draw_shape(Canvas& canvas, const SceneObject& object, const Viewport& viewport);
  void draw_text(Canvas& canvas, const SceneText& text, Color color, const Viewport& viewport);

  std::shared_ptr<const BakedLevel> baked_;
  std::span<const Instance> instances_;
  LevelMedia media_;
  std::unordered_map<const Mesh*, Figure> figures_;
  // These two are of the scene that is being drawn.
  std::vector<Item> items_;
  std::unordered_map<InstanceIndex, const SceneText*> texts_;
};

}  // namespace tutti
