#include "client/screens/parts/pause_menu.hpp"

namespace tutti {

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
  return closes;
}

bool PauseMenu::run(const Page& page, const MenuEvent& event, ChatBox& chat) {
  Ui ui{page, event, ui_};
  const float left = visit_.is_alone() ? 460 : 220;
  ui.page().dim(0.7F);
  ui.page().write(visit_.is_alone() ? "Paused" : "The match goes on", {{left, 170}, {360, 60}},
                  {32, kInk, HorizontalAlign::center, true});
  const bool closes = run_buttons(ui, Stack::down({{left, 250}, {360, 58}}, 14));
  if (!visit_.is_alone()) chat.run(ui, visit_.session(), {{640, 160}, {420, 400}});
  return closes;
}

}  // namespace tutti
