#include "protocol/session/bot_player.hpp"

namespace tutti {

void hand_over_to_bot(ClientSession& session, BotStyle style, std::uint64_t temperament) {
  session.set_input_source(
      [&session, style, temperament, bot = std::shared_ptr<Bot>{}, playing = MatchId{}](
          const Match& match, Timeline& timeline, Slot self) mutable {
        const MatchId& current = session.joined_match()->header().id;
        if (std::exchange(playing, current) != current || !bot) bot = make_bot(style, temperament);
        return bot->decide(match, timeline, self);
      });
}

void ReadyButton::press(ClientSession& session, Instant now) {
  const MemberState* self = session.self();
  if (self == nullptr || self->ready || self->spectator || session.room()->match) return;
  if (now - pressed_at_ < std::chrono::seconds{1}) return;
  pressed_at_ = now;
  session.request(Request::ready);
}

}  // namespace tutti
