#include "client/screens/parts/hud.hpp"
#include "client/screens/parts/match_sound.hpp"
#include "client/screens/parts/pause_menu.hpp"
#include "client/screens/screen.hpp"
#include "shared/system/program_log.hpp"

namespace tutti {
namespace {

// The countdown and the match. While it exists, the controls steer the couch's avatars.
class PlayScreen final : public Screen {
 public:
  PlayScreen(Context& context, Visit& visit)
      : context_(context),
        visit_(visit),
        session_(visit.session()),
        view_(session_.match()->level(), session_.match()->header().options.seed, context.fonts),
        sound_(context, session_.match()->level().loaded),
        ticker_(session_) {
    for (const std::string& warning : view_.warnings()) print_warning(warning);
    connect_controls();
  }

  ~PlayScreen() override {
    context_.was_typing = is_chatting_;
    for (ClientSession* session : visit_.couch_sessions()) {
      if (session != nullptr) session->set_input_source({});
    }
  }

  void run(const Frame& frame) override {
    connect_controls();  // A guest may arrive late.
    const LiveMatch& match = *session_.match();
    if (match.predicted().tick == Tick{}) context_.controls.forget_taps();
    const MatchPicture picture = picture_of(match);
    follow_with_sound(match, picture);
    viewport_ = view_.draw_match(frame.canvas, picture, context_.settings.render, frame.now);

    Page page{frame.canvas, viewport_->frame()};
    draw_match_state(page, picture, view_.level());
    draw_live_hud(page, session_, picture,
                  {context_.settings, context_.controls, visit_.is_alone()}, frame.now);
    if (!visit_.is_alone()) draw_link_quality(page, match.channel().quality(frame.now));
    if (!pause_) ticker_.draw(page, session_, frame.now);
    answer(frame, page);
    context_.showing = pause_ ? "paused" : is_chatting_ ? "chat" : "";
  }

 private:
  void connect_controls() {
    const std::vector<ClientSession*> sessions = visit_.couch_sessions();
    for (std::size_t seat = 0; seat < sessions.size(); ++seat) {
      if (sessions[seat] != nullptr)
        sessions[seat]->set_input_source(
            [this, seat](const Match&, Timeline&, Slot) { return take_input(seat); });
    }
  }

  Input take_input(std::size_t seat) {
    const auto is_theirs = [&](Device device) { return context_.couch.steers(seat, device); };
    const Input input = context_.controls.input(
        [this](Vec2 pixel) { return viewport_ ? viewport_->view_point(pixel) : Vec2{}; },
        [&](Device device) {
          return is_theirs(device) && !(pause_ && pause_->holds(device)) &&
                 (!is_chatting_ || device.is_pad());
        });
    context_.controls.forget_taps(is_theirs);
    return input;
  }

  // Each guest's avatar comes from their own session, which alone predicts it exactly.
  MatchPicture picture_of(const LiveMatch& match) {
    shown_ = match.predicted();
    MatchPicture picture{shown_, match.frame(), match.confirmed().players(), own_slot(match)};
    seats_.clear();
    const std::vector<ClientSession*> sessions = visit_.couch_sessions();
    for (std::size_t seat = 0; seat < sessions.size(); ++seat) {
      const LiveMatch* theirs = sessions[seat] != nullptr ? sessions[seat]->match() : nullptr;
      const std::optional<Slot> slot = theirs != nullptr && theirs->header().id == match.header().id
                                           ? own_slot(*theirs)
                                           : std::nullopt;
      if (!slot || slot->index >= shown_.avatars.size()) continue;
      seats_[*slot] = seat;
      if (sessions.size() > 1) picture.couch.push_back(*slot);
      if (seat == 0 || theirs->is_catching_up()) continue;
      shown_.avatars[slot->index] = theirs->predicted().avatars[slot->index];
      picture.frame.positions[slot->index] = theirs->frame().positions[slot->index];
    }
    if (const auto* local = std::get_if<LocalPlan>(&visit_.plan());
        local != nullptr && local->rival) {
      local->rival->prepare();
      picture.rival = local->rival->position_at(picture.frame.playhead);
      picture.rival_name = local->rival->name();
    }
    return picture;
  }

  void follow_with_sound(const LiveMatch& match, const MatchPicture& picture) {
    const bool is_stopped = pause_ && visit_.is_alone();
    const double seconds = in_seconds(match.match_time().value_or(Duration{}));
    if (seconds < 0 && !is_stopped) return sound_.count_down(-seconds, picture.match);
    const bool stands_still =
        match.is_catching_up() || is_stopped || match.channel().is_clock_held();
    for (const EffectCue& cue : sound_.follow(picture, match.match_time() && !stands_still ? 1 : 0))
      rumble_for(cue);
  }

  void rumble_for(const EffectCue& cue) {
    if (!context_.settings.rumble || cue.effect == Effect::dash || !cue.slot ||
        !seats_.contains(*cue.slot))
      return;
    const std::optional<Device> device =
        context_.couch.is_shared() ? context_.couch.seats().at(seats_.at(*cue.slot)).device
                                   : context_.controls.latest_device();
    if (!device || !device->is_pad()) return;
    const bool is_death = cue.effect == Effect::death;
    Gamepads::rumble(device->pad,
                     is_death                    ? 1
                     : cue.effect == Effect::hit ? 0.7F
                                                 : 0.25F,
                     std::chrono::milliseconds{is_death ? 450 : 180});
  }

  void answer(const Frame& frame, Page& page) {
    const MenuEvent& event = frame.event;
    if (visit_.is_alone() && context_.controls.has_press(event, Move::retry)) {
      pause_.reset();
      visit_.restart();
    } else if (pause_) {
      if (pause_->run(Page::centered(frame.canvas), event)) pause_.reset();
    } else if (wants_pause(page, event)) {
      is_chatting_ = false;
      if (!visit_.is_restarting()) pause_.emplace(context_, visit_, event);
    } else if (is_chatting_) {
      // Those with gamepads play on meanwhile.
      Ui ui{page, event.pad ? MenuEvent{} : event, chat_ui_};
      const Rect field{{24, page.size().y - 122}, {420, 40}};
      chat_ui_.focus.set(field);
      is_chatting_ = !context_.chat.run_field(ui, session_, field) && !ui.take_back();
    } else {
      // Enter may be bound to a move.
      is_chatting_ = event.action == MenuAction::confirm && !event.pad && !visit_.is_alone() &&
                     context_.controls.presses_in(event).empty();
    }
  }

  bool wants_pause(Page& page, const MenuEvent& event) const {
    const Rect button = Rect::around({page.size().x - 32, 28}, {36, 36});
    page.fill(button.inset({3, 3}), faded(kNight, 0.55F), 8);
    for (const float x : {-5.0F, 5.0F})
      page.fill(Rect::around(button.center() + Vec2{x, 0}, {5, 16}), faded(kInk, 0.7F), 2);
    UiState none;
    Ui ui{page, event, none};
    return (!event.pad && !is_chatting_ && ui.take(MenuAction::back)) || ui.take_click(button) ||
           context_.controls.has_press(event, Move::pause) ||
           (visit_.is_alone() && ui.take(MenuAction::pad_lost));
  }

  Context& context_;
  Visit& visit_;
  ClientSession& session_;
  LevelView view_;
  MatchSound sound_;
  Match shown_;
  std::map<Slot, std::size_t> seats_;  // Of the avatars that are steered here.
  // The player aims the cursor at the latest frame, which had this viewport.
  std::optional<Viewport> viewport_;
  std::optional<PauseMenu> pause_;
  ChatTicker ticker_;
  UiState chat_ui_;
  bool is_chatting_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_play_screen(Context& context, Visit& visit) {
  return std::make_unique<PlayScreen>(context, visit);
}

}  // namespace tutti
