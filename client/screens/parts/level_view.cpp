#include "client/screens/parts/level_view.hpp"

namespace tutti {
namespace {

// A preview skips this share of the level, since openings tend to be empty.
constexpr double kPreviewStart = 0.25;

std::vector<ShownAvatar> shown_avatars(const MatchPicture& picture) {
  std::vector<ShownAvatar> shown;
  for (const Avatar& avatar : picture.match.avatars) {
    const std::size_t index = shown.size();
    shown.push_back({.state = avatar});
    if (index < picture.players.size()) shown.back().name = picture.players[index].name;
    if (index < picture.frame.positions.size())
      shown.back().state.position = picture.frame.positions[index];
  }
  for (const Slot slot : picture.couch) shown[slot.index].is_on_couch = true;
  return shown;
}

void draw_preview_rim(Page& page, const Rect& box) {
  page.fill(box.inset({-3, -3}), rgb(0x2e2e52), 5);
}

}  // namespace

LevelView::LevelView(const ReadyLevel& level, Seed seed, Fonts& fonts)
    : id_(level.loaded.id),
      timeline_(level.baked, seed),
      renderer_(level.baked, *level.loaded.media, fonts) {}

Viewport LevelView::draw_match(Canvas& canvas, const MatchPicture& picture,
                               const RenderOptions& options, Instant now) {
  const std::vector<ShownAvatar> shown = shown_avatars(picture);
  avatars_.advance(shown, static_cast<float>(in_seconds(now - drawn_at_.value_or(now))));
  drawn_at_ = now;

  // Nothing is alive at a level's very end, and its last picture should stay until the results.
  const LevelTime time = std::min(picture.frame.playhead, level().length - LevelTime{1});
  const std::optional<Slot> own = picture.own;
  const Scene& scene = timeline_.sample(time, own ? shown[own->index].state.position : Vec2{});
  const Viewport viewport{scene.camera, Rect{{}, canvas.size()}};
  const AvatarFrame avatars{shown,
                            own,
                            picture.match.options.lives,
                            scene.player,
                            viewport,
                            options,
                            picture.match.options.mode == Mode::rescue};
  renderer_.draw(canvas, scene, viewport, [&] { avatars_.draw_bodies(canvas, avatars); }, options);
  if (picture.rival)
    draw_rival(canvas, avatars, renderer_.lens(), *picture.rival, picture.rival_name);
  avatars_.draw_markers(canvas, avatars, renderer_.lens());
  return viewport;
}

void LevelView::draw_alone(Canvas& canvas, const Rect& pixels, LevelTime time,
                           const RenderOptions& options) {
  const Scene& scene = timeline_.sample(time);
  renderer_.draw(canvas, scene, Viewport{scene.camera, pixels}, {}, options);
}

void LevelPreview::draw(Page& page, const Rect& box, const ReadyLevel& level,
                        const RenderOptions& options, Instant now, std::optional<LevelTime> from) {
  if (std::exchange(from_, from) != from) since_ = now;
  if (!view_ || view_->id() != level.loaded.id) {
    view_.emplace(level, Seed{1}, page.canvas().fonts());
    since_ = now;
  }
  const int fps = view_->level().fps;
  const double length = to_seconds(view_->level().length, fps);
  const double start = from ? to_seconds(*from, fps) : length * kPreviewStart;
  const double seconds = std::fmod(start + in_seconds(now - since_), length);
  draw_preview_rim(page, box);
  view_->draw_alone(page.canvas(), page.to_pixels(box), from_seconds(seconds, fps), options);
}

void LevelPreview::draw_words(Page& page, const Rect& box, std::string_view words, Color color) {
  draw_preview_rim(page, box);
  page.fill(box, kNight);
  page.write(words, box.inset({24, 12}),
             {.color = color, .align = HorizontalAlign::center, .wrap = true});
}

}  // namespace tutti
