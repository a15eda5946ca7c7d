#include "client/studio/panels/viewport_panel.hpp"

#include <fmt/format.h>

#include "client/screens/tick_blend.hpp"
#include "client/studio/panels/panels.hpp"
#include "shared/math/trig.hpp"

namespace tutti::studio {

Viewport ViewportPanel::editing_view(Camera camera) const {
  View& view = camera.view;
  if (view.size.y < 1e-3F) view.size = {17.8F, 10};  // A camera may have zoomed to nothing.
  view.center = view.center + rotate(view.heading, pan_ * view.size.y);
  view.size = view.size / zoom_;
  camera.screen_limit.limited = false;
  return {camera, area_};
}

void ViewportPanel::zoom_and_pan(const Scene& scene) {
  const ImGuiIO& io = ImGui::GetIO();
  const float height =
      max_of(editing_view(scene.camera).pixels_per_unit() * scene.camera.view.size.y, 1);
  const auto in_heights = [&](Vec2 pixels) { return Vec2{pixels.x, -pixels.y} / height; };
  if (ImGui::IsItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
    pan_ = pan_ - in_heights(vec(io.MouseDelta));
  if (!ImGui::IsItemHovered() || io.MouseWheel == 0) return;
  const float zoom = clamp_to(zoom_ * std::pow(1.2F, io.MouseWheel), 0.05F, 20);
  pan_ = pan_ + in_heights(pointer() - area_.center()) * (1 - zoom_ / zoom);
  zoom_ = zoom;
}

void ViewportPanel::draw_camera_frame(const Scene& scene, const Viewport& view) const {
  const Rect frame =
      Rect::around(view.world_to_pixels().point(scene.camera.view.center + scene.camera.shake),
                   scene.camera.view.size * view.pixels_per_unit());
  const auto inside = [&](Vec2 point) {
    return Vec2{std::round(clamp_to(point.x, area_.corner.x, far_corner(area_).x)),
                std::round(clamp_to(point.y, area_.corner.y, far_corner(area_).y))};
  };
  const Vec2 near = inside(frame.corner);
  const Vec2 far = inside(far_corner(frame));
  const Color shade = faded(kBlack, 0.5F);
  fill_box(rect_between(area_.corner, {far_corner(area_).x, near.y}), shade);
  fill_box(rect_between({area_.corner.x, far.y}, far_corner(area_)), shade);
  fill_box(rect_between({area_.corner.x, near.y}, {near.x, far.y}), shade);
  fill_box(rect_between({far.x, near.y}, {far_corner(area_).x, far.y}), shade);
  outline_box(frame, faded(kInk, 0.3F));
}

void ViewportPanel::draw_trial_banner(const Workbench& bench) const {
  const std::string words = fmt::format(
      "{}   ·   Hits: {}   ·   Escape stops",
      bench.is_steered() ? "Move and dash as in a match" : "The bot plays", bench.hits.size());
  const Rect plate = Rect::around({area_.center().x, area_.corner.y + em(1.1F)},
                                  {ImGui::CalcTextSize(words.c_str()).x + em(1.5F), em(1.5F)});
  fill_box(plate, faded(kNight, 0.75F), em(0.4F));
  draw_words(words, plate, kInk, 0.5F);
}

void ViewportPanel::run(Workbench& bench) {
  area_ = room_left();
  if (bench.wants_views_reset) {
    zoom_ = kUsualZoom;
    pan_ = {};
  }
  if (!bench.trial) run_banners(bench, area_);
  claim_area("picture", area_);
  bench.is_over_picture = !bench.trial && ImGui::IsItemHovered();
  if (bench.trial && bench.editor.document.version() != bench.trial_version) bench.stop();
  if (bench.trial) return draw_trial_banner(bench);
  gizmo_.drag(bench);
  bench.preview.follow(bench.editor.document);
  if (!bench.preview.is_ready()) return draw_words("Loading…", area_, kQuietInk, 0.5F);

  const Scene& scene = bench.preview.scene(bench.editor.seed(), bench.editor.playhead);
  zoom_and_pan(scene);
  const Viewport view = editing_view(scene.camera);
  draw_camera_frame(scene, view);
  gizmo_.run(bench, scene, view);
}

void ViewportPanel::draw_newcomers(const Workbench& bench, Canvas& canvas, LevelTime time) {
  const Preview& preview = bench.preview;
  if (std::exchange(rendered_newcomers_, preview.newcomers()) != preview.newcomers()) {
    newcomer_renderer_.reset();
    if (rendered_newcomers_)
      newcomer_renderer_.emplace(rendered_newcomers_, preview.media_of_newcomers(), canvas.fonts());
  }
  if (newcomer_renderer_)
    newcomer_renderer_->draw_over(canvas, preview.scene_of_newcomers(bench.editor.seed(), time),
                                  *drawn_);
}

void ViewportPanel::draw(Workbench& bench, Canvas& canvas, RenderOptions options,
                         float elapsed_seconds) {
  Preview& preview = bench.preview;
  if (!preview.is_ready() || area_.size.x < 8 || area_.size.y < 8) return;
  if (rendered_ != preview.baked()) {
    const int fps = preview.baked()->level().fps;
    if (!rendered_ || rendered_->level().fps != fps) post_.emplace(fps);
    rendered_ = preview.baked();
    renderer_.emplace(rendered_, preview.media(), canvas.fonts());
  }
  options.show_colliders = options.show_hitboxes = bench.shows_hitboxes;
  if (!bench.shows_effects) options.effects_off.set();

  std::vector<ShownAvatar> shown;
  LevelTime time = bench.editor.playhead;
  if (const std::optional<Trial>& trial = bench.trial) {
    const MatchFrame frame = blend_ticks(trial->earlier(), trial->match(), trial->share());
    shown.push_back({trial->match().avatars[0]});
    shown[0].state.position = frame.positions[0];
    time = frame.playhead;
  }
  const Scene& scene =
      preview.scene(bench.editor.seed(), time, shown.empty() ? Vec2{} : shown[0].state.position);
  if (!bench.trial && bench.shows_avatar) {
    const View& view = scene.camera.view;
    shown.emplace_back().state.position =
        view.center + rotate(view.heading, view.size * kAvatarPlace);
  }
  avatars_.advance(shown, elapsed_seconds);
  drawn_ = bench.trial ? Viewport{scene.camera, area_, options} : editing_view(scene.camera);
  const AvatarFrame avatars{shown,   bench.trial ? std::optional{Slot{0}} : std::nullopt,
                            0,       scene.player,
                            *drawn_, options};

  RenderOptions without_effects{.show_colliders = options.show_colliders};
  without_effects.effects_off.set();
  renderer_->draw(
      canvas, scene, *drawn_, [&] { avatars_.draw_bodies(canvas, avatars); }, without_effects);
  canvas.clip(drawn_->frame());
  draw_newcomers(bench, canvas, time);
  post_->apply(canvas, scene, *drawn_, options);
  avatars_.draw_markers(canvas, avatars, post_->lens());
  canvas.clip(std::nullopt);
}

}  // namespace tutti::studio
