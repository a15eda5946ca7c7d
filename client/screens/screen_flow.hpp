#pragma once

#include "client/input/controls.hpp"
#include "client/screens/screen.hpp"
#include "protocol/session/client/client_session.hpp"

namespace tutti {

struct FlowOptions {
  std::string waiting_sentence;  // Shown until there is a room or a match to show.
  bool skips_lobby = false;      // The player is made ready without being asked.
};

// Shows the screen that the session's state calls for.
class ScreenFlow {
 public:
  ScreenFlow(ClientSession& session, Controls& controls, Fonts& fonts, FlowOptions options);

  // Call it after each change to the session, before anything else here.
  void follow_session(Instant now);
  // Gives false once the player wants to quit.
  [[nodiscard]] bool act(MenuAction action);
  void draw(Canvas& canvas, Instant now);

 private:
  enum class Kind : std::uint8_t { waiting, failure, lobby, play, results };
  using Place = std::pair<Kind, MatchId>;

  [[nodiscard]] Place wanted_place() const;
  [[nodiscard]] std::unique_ptr<Screen> make_screen(Kind kind);
  void notify(std::string sentence, Instant now);

  ClientSession& session_;
  Controls& controls_;
  Fonts& fonts_;
  FlowOptions options_;
  Place place_;
  std::unique_ptr<Screen> screen_;
  std::optional<MatchId> dismissed_;  // The latest match that the player is done with.
  bool has_readied_ = false;
  std::string notice_;
  Instant notice_until_;
};

}  // namespace tutti
