#include <fmt/format.h>

#include "client/screens/parts/chat_box.hpp"
#include "client/screens/parts/hud.hpp"
#include "client/screens/parts/match_sound.hpp"
#include "client/screens/screen.hpp"

namespace tutti {
namespace {

// Those who dropped in have the later slots, and no vote.
bool has_started(const LiveMatch& match) {
  const std::optional<Slot> slot = match.slot();
  return slot && slot->index < match.header().players.size();
}

// The countdown, the match and the pause menu. While it exists, the controls steer the avatar.
class PlayScreen final : public Screen {
 public:
  PlayScreen(Context& context, Visit& visit)
      : context_(context),
        visit_(visit),
        session_(visit.session()),
        view_(session_.match()->level(), session_.match()->header().options.seed, context.fonts),
        sound_(context, session_.match()->level().loaded) {
    for (const std::string& warning : view_.warnings())
      fmt::print(stderr, "warning: {}\n", warning);
    session_.set_input_source([this](const Match&, Timeline&, Slot) { return take_input(); });
  }

  ~PlayScreen() override {
    session_.set_input_source({});
    visit_.set_paused(false);
  }

  void run(const Frame& frame) override {
    const LiveMatch& match = *session_.match();
    if (match.predicted().tick == Tick{}) context_.controls.forget_taps();
    const MatchPicture picture{match.predicted(), match.frame(), match.confirmed().players(),
                               own_slot(match)};
    follow_with_sound(match, picture);
    viewport_ = view_.draw_match(frame.canvas, picture, context_.settings.render, frame.now);

    Page page{frame.canvas, viewport_->frame()};
    draw_match_state(page, picture, view_.level());
    draw_live_hud(page, session_,
                  {context_.settings, visit_.is_alone(), context_.controls.uses_gamepad()},
                  frame.now);
    if (!visit_.is_alone()) draw_link_quality(page, match.channel().quality(frame.now));
    context_.showing = pause_ ? "paused" : "";
    if (pause_) return run_pause_menu(frame);

    const bool is_out =
        picture.own && picture.match.avatars[picture.own->index].status == AvatarStatus::out;
    if (!wants_pause(page, frame.event, is_out)) return;
    pause_.emplace();
    visit_.set_paused(is_stopped());
  }

 private:
  [[nodiscard]] bool is_stopped() const { return pause_ && visit_.is_alone(); }

  void follow_with_sound(const LiveMatch& match, const MatchPicture& picture) {
    const double seconds = in_seconds(match.match_time().value_or(Duration{}));
    if (seconds < 0 && !is_stopped()) return sound_.count_down(-seconds, picture.match);
    const bool stands_still =
        match.is_catching_up() || is_stopped() || match.channel().is_clock_held();
    sound_.follow(picture, match.match_time() && !stands_still ? 1 : 0);
  }

  Input take_input() {
    const Input input = context_.controls.input(
        [this](Vec2 pixel) { return viewport_ ? viewport_->view_point(pixel) : Vec2{}; });
    context_.controls.forget_taps();
    return pause_ ? Input{} : input;
  }

  bool wants_pause(Page& page, const MenuEvent& event, bool is_out) {
    const Rect button = Rect::around({page.size().x - 32, 28}, {36, 36});
    page.fill(button.inset({3, 3}), faded(kNight, 0.55F), 8);
    for (const float x : {-5.0F, 5.0F})
      page.fill(Rect::around(button.center() + Vec2{x, 0}, {5, 16}), faded(kInk, 0.7F), 2);
    UiState none;
    Ui ui{page, event, none};
    if (is_out && ui.take(MenuAction::confirm)) session_.request(Request::vote_to_end);
    return ui.take(MenuAction::back) || ui.take_click(button) ||
           (event.is_from_gamepad && ui.take(MenuAction::confirm));
  }

  // Gives whether to close the menu.
  bool run_pause_buttons(Ui& ui, Stack buttons) {
    const MemberState* self = session_.self();
    const LiveMatch& match = *session_.match();
    bool closes = ui.button("Resume", buttons.next(), Emphasis::primary) || ui.take_back();
    if (has_started(match) && self != nullptr && !self->voted_to_end) {
      if (ui.button(visit_.is_alone() ? "End the match" : "Vote to end", buttons.next())) {
        session_.request(Request::vote_to_end);
        closes = true;
      }
    } else if (!match.slot() && self != nullptr && self->spectator) {
      const bool may_drop_in =
          match.header().options.mode == Mode::coop && session_.room()->settings.drop_in;
      if (ui.button(may_drop_in ? "Join in" : "Play the next match", buttons.next())) {
        session_.request(Request::play);
        closes = true;
      }
    }
    if (ui.button(visit_.is_hosting() ? "Leave, and stop hosting" : "Leave", buttons.next(),
                  Emphasis::danger)) {
      context_.destination = visit_.origin() == Place::join ? Place::rooms : visit_.origin();
    }
    return closes;
  }

  void run_pause_menu(const Frame& frame) {
    bool closes = false;
    {
      Ui ui{Page::centered(frame.canvas), frame.event, *pause_};
      const float left = visit_.is_alone() ? 460 : 220;
      ui.page().dim(0.7F);
      ui.page().write(is_stopped() ? "Paused" : "The match goes on", {{left, 190}, {360, 60}},
                      {32, kInk, HorizontalAlign::center, true});
      closes = run_pause_buttons(ui, Stack::down({{left, 270}, {360, 58}}, 14));
      if (!visit_.is_alone()) chat_.run(ui, session_, {{640, 160}, {420, 400}});
    }
    if (!closes) return;
    pause_.reset();
    visit_.set_paused(false);
  }

  Context& context_;
  Visit& visit_;
  ClientSession& session_;
  LevelView view_;
  MatchSound sound_;
  // The player aims the cursor at the latest frame, which had this viewport.
  std::optional<Viewport> viewport_;
  std::optional<UiState> pause_;
  ChatBox chat_;
};

}  // namespace

std::unique_ptr<Screen> make_play_screen(Context& context, Visit& visit) {
  return std::make_unique<PlayScreen>(context, visit);
}

}  // namespace tutti
