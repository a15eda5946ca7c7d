#include "client/screens/screen_flow.hpp"

#include "client/screens/lobby_screen.hpp"
#include "client/screens/message_screen.hpp"
#include "client/screens/page.hpp"
#include "client/screens/play_screen.hpp"
#include "client/screens/results_screen.hpp"

namespace tutti {
namespace {

constexpr Duration kNoticeTime = std::chrono::seconds{5};

}  // namespace

ScreenFlow::ScreenFlow(ClientSession& session, Controls& controls, Fonts& fonts,
                       FlowOptions options)
    : session_(session),
      controls_(controls),
      fonts_(fonts),
      options_(std::move(options)),
      place_(wanted_place()),
      screen_(make_screen(place_.first)) {}

ScreenFlow::Place ScreenFlow::wanted_place() const {
  if (session_.failure()) return {Kind::failure, {}};
  if (const LiveMatch* match = session_.match()) {
    const MatchId& id = match->header().id;
    if (!match->is_over()) return {Kind::play, id};
    if (match->end() != nullptr && dismissed_ != id) return {Kind::results, id};
  }
  return {session_.room() && !options_.skips_lobby ? Kind::lobby : Kind::waiting, {}};
}

std::unique_ptr<Screen> ScreenFlow::make_screen(Kind kind) {
  switch (kind) {
    case Kind::lobby: return std::make_unique<LobbyScreen>(session_);
    case Kind::play: return std::make_unique<PlayScreen>(session_, controls_, fonts_);
    case Kind::results: return std::make_unique<ResultsScreen>(session_);
    case Kind::failure:
      return std::make_unique<MessageScreen>(session_.failure()->message,
                                             MessageScreen::Tone::failure);
    case Kind::waiting: break;
  }
  return std::make_unique<MessageScreen>(options_.waiting_sentence, MessageScreen::Tone::waiting);
}

void ScreenFlow::follow_session(Instant now) {
  if (std::optional<Refusal> refusal = session_.take_refusal()) {
    // With no room there is nothing to show.
    if (refusal->scope == RefusalScope::room) {
      session_.fail({std::move(refusal->reason)});
    } else {
      notify(std::move(refusal->reason), now);
    }
  }
  if (options_.skips_lobby && session_.level() && !std::exchange(has_readied_, true)) {
    session_.request(Request::ready);
  }

  const Place wanted = wanted_place();
  if (wanted == place_) return;
  if (place_.first == Kind::play && wanted.first == Kind::lobby) {
    notify("The match ended without a result", now);
  }
  place_ = wanted;
  screen_.reset();  // First, since it may let go of what the next one takes.
  screen_ = make_screen(wanted.first);
}

void ScreenFlow::notify(std::string sentence, Instant now) {
  notice_ = std::move(sentence);
  notice_until_ = now + kNoticeTime;
}

bool ScreenFlow::act(MenuAction action) {
  const Wish wish = screen_->act(action);
  if (wish == Wish::move_on) dismissed_ = place_.second;
  return wish != Wish::quit;
}

void ScreenFlow::draw(Canvas& canvas, Instant now) {
  screen_->draw(canvas, now);
  if (session_.failure()) return;
  Page page{canvas, {{}, canvas.size()}};
  if (session_.server() && !session_.is_connected()) {
    page.banner("The connection was lost. Reconnecting…", 130, kAlarm);
  } else if (now < notice_until_) {
    page.banner(notice_, 130, kAlarm);
  }
}

}  // namespace tutti
