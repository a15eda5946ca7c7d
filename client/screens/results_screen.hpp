#pragma once

#include "client/screens/screen.hpp"
#include "protocol/session/client/client_session.hpp"

namespace tutti {

// How the session's match came out. That match must have an end.
class ResultsScreen final : public Screen {
 public:
  struct Row {
    Slot slot;
    std::string name;
    Standing standing;
  };

  explicit ResultsScreen(ClientSession& session);

  Wish act(MenuAction action) override;
  void draw(Canvas& canvas, Instant now) override;

 private:
  ClientSession& session_;
  std::vector<Row> rows_;  // Those that are shown: the best, and always the player's own.
};

}  // namespace tutti
