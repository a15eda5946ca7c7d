#pragma once

#include "client/render/avatar_renderer.hpp"
#include "client/render/scene_renderer.hpp"
#include "client/studio/panels/gizmo.hpp"

namespace tutti::studio {

// The level as the game draws it, with some of what lies around the camera's view.
class ViewportPanel {
 public:
  // Run it after every other panel that edits, so that it shows their edits in the same frame.
  void run(Workbench& bench);
  // Under the panels, once they have run.
  void draw(Workbench& bench, Canvas& canvas, RenderOptions options, float elapsed_seconds);
  // For a trial's cursor.
  [[nodiscard]] Vec2 view_point(Vec2 pixel) const {
    return drawn_ ? drawn_->view_point(pixel) : Vec2{};
  }

 private:
  static constexpr float kUsualZoom = 0.8F;
  static constexpr Vec2 kAvatarPlace{-0.35F, 0};  // In shares of the view, clear of what is added.

  [[nodiscard]] Viewport editing_view(Camera camera) const;
  void zoom_and_pan(const Scene& scene);
  void draw_camera_frame(const Scene& scene, const Viewport& view) const;
  void draw_trial_banner(const Workbench& bench) const;

  void draw_newcomers(const Workbench& bench, Canvas& canvas, LevelTime time);

  Rect area_;
  float zoom_ = kUsualZoom;
  Vec2 pan_;  // In heights of the camera's view, along its axes.
  Gizmo gizmo_;

  std::shared_ptr<const BakedLevel> rendered_;
  std::optional<SceneRenderer> renderer_;
  std::shared_ptr<const BakedLevel> rendered_newcomers_;
  std::optional<SceneRenderer> newcomer_renderer_;
  // Apart from the renderer, which each bake replaces: its shaders are slow to make.
  std::optional<PostProcessor> post_;
  AvatarRenderer avatars_;
  std::optional<Viewport> drawn_;
};

}  // namespace tutti::studio
