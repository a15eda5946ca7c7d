#pragma once

#include "protocol/session/client_session.hpp"
#include "shared/bot/bot.hpp"

namespace tutti {

// Lets a bot steer the session's avatar, a fresh one in each match.
void hand_over_to_bot(ClientSession& session, BotStyle style, std::uint64_t temperament);

// Asks to be ready if the lobby shows that it is not, leaving the server time to answer.
class ReadyButton {
 public:
  void press(ClientSession& session, Instant now);

 private:
  Instant pressed_at_;
};

}  // namespace tutti
