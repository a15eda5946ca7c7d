#pragma once

#include "client/render/avatar_renderer.hpp"
#include "client/render/scene_renderer.hpp"
#include "client/ui/page.hpp"
#include "protocol/session/predictor.hpp"
#include "protocol/session/ready_level.hpp"

namespace tutti {

// One instant of a match.
struct MatchPicture {
  const Match& match;
  MatchFrame frame;
  std::span<const PlayerInfo> players;
  std::optional<Slot> own;  // It must have an avatar.
  std::vector<Slot> couch;  // If several play in this window: all of them, with `own` first.
  std::optional<Vec2> rival;
  std::string_view rival_name;

  // Those that are steered in this window, or the one that a viewer follows.
  [[nodiscard]] std::vector<Slot> own_slots() const {
    return couch.empty() && own ? std::vector{*own} : couch;
  }
};

// A level on a screen. It has a timeline of its own, so drawing never touches a match's.
class LevelView {
 public:
  LevelView(const ReadyLevel& level, Seed seed, Fonts& fonts);

  [[nodiscard]] const LevelId& id() const { return id_; }
  [[nodiscard]] const Level& level() const { return timeline_.baked().level(); }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return renderer_.warnings(); }

  // Covers the canvas.
  Viewport draw_match(Canvas& canvas, const MatchPicture& picture, const RenderOptions& options,
                      Instant now);
  void draw_alone(Canvas& canvas, const Rect& pixels, LevelTime time, const RenderOptions& options);

 private:
  LevelId id_;
  Timeline timeline_;
  SceneRenderer renderer_;
  AvatarRenderer avatars_;
  std::optional<Instant> drawn_at_;
};

// Plays a level in a loop, in a box of a page.
class LevelPreview {
 public:
  // Without `from` it skips the opening.
  void draw(Page& page, const Rect& box, const ReadyLevel& level, const RenderOptions& options,
            Instant now, std::optional<LevelTime> from = {});
  // In place of a level that is not there.
  static void draw_words(Page& page, const Rect& box, std::string_view words,
                         Color color = kQuietInk);

 private:
  std::optional<LevelView> view_;
  std::optional<LevelTime> from_;
  Instant since_;
};

}  // namespace tutti
