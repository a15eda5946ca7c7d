#pragma once

#include "client/input/controls.hpp"
#include "client/render/avatar_renderer.hpp"
#include "client/screens/level_view.hpp"
#include "client/screens/screen.hpp"
#include "protocol/session/client/client_session.hpp"

namespace tutti {

// The countdown and the match. While it exists, `controls` steer the player's avatar.
class PlayScreen final : public Screen {
 public:
  // For the session's present match only.
  PlayScreen(ClientSession& session, Controls& controls, Fonts& fonts);
  ~PlayScreen() override;

  Wish act(MenuAction action) override;
  void draw(Canvas& canvas, Instant now) override;

 private:
  Input take_input();
  [[nodiscard]] bool is_asking_to_quit() const;

  ClientSession& session_;
  Controls& controls_;
  LevelView view_;
  AvatarRenderer avatars_;
  std::optional<Viewport> viewport_;  // Of the latest frame, on which the player aims the cursor.
  std::optional<Instant> drawn_at_;
  std::optional<Instant> quit_asked_at_;
};

}  // namespace tutti
