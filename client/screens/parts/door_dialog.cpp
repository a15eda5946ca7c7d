#include "client/screens/parts/door_dialog.hpp"

namespace tutti {
namespace {

// A press that was meant for something else must not let a stranger in. So the dialog waits for a
// pause in the host's typing, and then takes no answer for as long again.
constexpr Duration kDoorPause = std::chrono::milliseconds{700};

}  // namespace

bool DoorDialog::follow(Visit& visit, const Frame& frame) {
  const std::vector<Knock>& waiting = visit.session().knocks();
  if (asked_about_ && std::ranges::count(waiting, *asked_about_) == 0) asked_about_.reset();
  if (asked_about_) return true;
  const MenuAction action = frame.event.action;
  if (action != MenuAction::none && action != MenuAction::point) busy_at_ = frame.now;
  if (waiting.empty() || frame.now - busy_at_ < kDoorPause) return false;
  asked_about_ = waiting.front();
  opened_at_ = frame.now;
  ui_ = {};
  return true;
}

void DoorDialog::run(Context& context, Visit& visit, const Frame& frame) {
  if (!asked_about_) return;
  const Knock& knock = *asked_about_;
  const bool is_early = frame.now - opened_at_ < kDoorPause;
  context.showing = is_early ? "knock" : "knock answerable";
  Ui ui{Page::centered(frame.canvas), is_early ? MenuEvent{} : frame.event, ui_};
  Page& page = ui.page();
  page.dim(0.75F);
  page.fill({{420, 170}, {440, 350}}, kDialog, 18);
  page.write(knock.player.bot ? "A bot wants to join" : "Someone wants to join",
             {{444, 190}, {392, 34}}, {20, kQuietInk, HorizontalAlign::center});
  page.write(knock.player.name, {{444, 232}, {392, 50}}, {30, kInk, HorizontalAlign::center, true});
  page.write("key " + fingerprint_of(knock.player.key).hex(), {{444, 284}, {392, 28}},
             {16, kQuietInk, HorizontalAlign::center});
  Stack buttons = Stack::down({{460, 350}, {360, 56}}, 14);
  const bool admits = ui.button("Let in", buttons.next(), Emphasis::primary);
  const bool turns_away =
      ui.button("Turn away", buttons.next(), Emphasis::danger) || ui.take_back();
  if (!admits && !turns_away) return;
  if (const Status answered = visit.answer(knock, admits); !answered) {
    context.notice = answered.error().message;
  }
}

}  // namespace tutti
