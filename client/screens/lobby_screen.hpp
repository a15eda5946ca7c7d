#pragma once

#include "client/screens/level_view.hpp"
#include "client/screens/screen.hpp"
#include "protocol/session/client/client_session.hpp"

namespace tutti {

// Who is in the room and what it plays next. The session must be in a room.
class LobbyScreen final : public Screen {
 public:
  explicit LobbyScreen(ClientSession& session) : session_(session) {}

  Wish act(MenuAction action) override;
  void draw(Canvas& canvas, Instant now) override;

 private:
  [[nodiscard]] bool is_ready() const;
  [[nodiscard]] std::string status_line(Instant now) const;
  void draw_preview(Canvas& canvas, const Rect& pixels, Instant now);

  ClientSession& session_;
  std::optional<LevelView> preview_;
  Instant preview_since_;
};

}  // namespace tutti
