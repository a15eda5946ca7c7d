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
  void draw(Page& page, const Rect& box, const ReadyLevel& level, const RenderOptions& options,
            Instant now);
  // In place of a level that is not there.
  static void draw_words(Page& page, const Rect& box, std::string_view words,
                         Color color = kQuietInk);

 private:
  std::optional<LevelView> view_;
  Instant since_;
};

}  // namespace tutti
