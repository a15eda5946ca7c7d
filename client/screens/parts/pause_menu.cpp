#include "client/screens/parts/pause_menu.hpp"

namespace tutti {

PauseMenu::PauseMenu(Context& context, Visit& visit, const MenuEvent& cause)
    : context_(context), visit_(visit), pad_(cause.pad) {
  visit.set_paused(visit.is_alone());
  // Those who did not ask for the pause are still dodging, with the buttons that work a menu.
  if (context.couch.is_shared()) guarded_until_ = steady_now() + std::chrono::milliseconds{700};
}

bool PauseMenu::holds(Device device) const {
  if (visit_.is_alone() || !context_.couch.is_shared()) return true;
  return pad_ ? device == *pad_ : !device.is_pad();
}

bool PauseMenu::is_for_the_menu(const MenuEvent& event) const {
  if (event.action == MenuAction::back || event.action == MenuAction::confirm) return true;
  return holds(event.pad.value_or(Device{})) && steady_now() >= guarded_until_;
}

bool PauseMenu::run_buttons(Ui& ui, Stack buttons) {
  ClientSession& session = visit_.session();
  const MemberState* self = session.self();
  const LiveMatch& match = *session.match();
  const auto ask = [&](std::string_view label, Request request) {
    const bool is_pressed = ui.button(label, buttons.next());
    if (is_pressed) session.request(request);
    return is_pressed;
  };
  bool closes = ui.button("Resume", buttons.next(), Emphasis::primary) || ui.take_back();
  const std::string retry =
      context_.controls.label_of(Move::retry, context_.controls.latest_device());
  if (visit_.is_alone() && ui.button(fmt::format("Retry  ({})", retry), buttons.next())) {
    visit_.restart();
    closes = true;
  }
  // Those who dropped in have the later slots, and no vote.
  const bool has_started = match.slot() && match.slot()->index < match.header().players.size();
  if (has_started && self != nullptr && !self->voted_to_end) {
    closes |= ask(visit_.is_alone() ? "End the match" : "Vote to end", Request::vote_to_end);
  } else if (!match.slot() && self != nullptr && self->spectator) {
    const bool may_drop_in =
        is_team_mode(match.header().options.mode) && session.room()->settings.drop_in;
    closes |= ask(may_drop_in ? "Join in" : "Play the next match", Request::play);
  }
  if (ui.button(visit_.is_hosting() ? "Leave, and stop hosting" : "Leave", buttons.next(),
                Emphasis::danger)) {
    context_.destination = visit_.origin() == Place::join ? Place::rooms : visit_.origin();
  }
  if (session.server()->takes_reports && ui.button("Report a player", buttons.next()))
    report_.emplace(session);
  return closes;
}

bool PauseMenu::run(const Page& page, const MenuEvent& event) {
  if (report_) {
    context_.showing = "report";
    return report_->run(page, is_for_the_menu(event) ? event : MenuEvent{}, visit_.session());
  }
  Ui ui{page, is_for_the_menu(event) ? event : MenuEvent{.pixel = event.pixel}, ui_};
  const float left = visit_.is_alone() ? 460 : 220;
  ui.page().dim(visit_.is_alone() || !context_.couch.is_shared() ? 0.7F : 0.2F);
  ui.page().write(visit_.is_alone() ? "Paused" : "The match goes on", {{left, 170}, {360, 60}},
                  {32, kInk, HorizontalAlign::center, true});
  const bool closes = run_buttons(ui, Stack::down({{left, 250}, {360, 58}}, 14));
  if (!visit_.is_alone()) context_.chat.run(ui, visit_.session(), {{640, 160}, {420, 400}});
  return closes;
}

}  // namespace tutti
