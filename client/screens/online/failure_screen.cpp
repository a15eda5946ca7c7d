#include <fmt/format.h>

#include "client/screens/screen.hpp"

namespace tutti {
namespace {

// Why the game on a server cannot go on, and the ways onwards.
class FailureScreen final : public Screen {
 public:
  FailureScreen(Context& context, Visit& visit) : context_(context), visit_(visit) {}

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    const std::optional<PublicKey> key = visit_.changed_key();
    std::string_view title = visit_.session().server() ? "Disconnected" : "Could not join";
    if (key) title = "This server's key has changed";
    ui.page().write(title, {{0, 110}, {1280, 80}}, {48, kInk, HorizontalAlign::center, true});
    const Rect panel{{200, 220}, {880, 220}};
    ui.page().fill(panel, faded(kAlarm, 0.16F), 16);
    ui.page().write(capitalised(visit_.session().failure()->message), panel.inset({36, 16}),
                    {.size = 24, .align = HorizontalAlign::center, .wrap = true});

    Stack buttons = Stack::across({{274, 480}, {360, 56}});
    if (ui.button("Back", buttons.next()) || ui.take_back()) context_.destination = visit_.origin();
    if (key) return offer_to_trust(ui, *key, buttons.next());
    if (ui.button("Try again", buttons.next())) context_.destination = visit_.plan();
  }

 private:
  // The second question lies elsewhere on the page, so that no double press answers both.
  void offer_to_trust(Ui& ui, const PublicKey& key, const Rect& box) {
    if (ui.button("Trust the new key…", box, Emphasis::danger)) is_asking_ = true;
    const std::string promise =
        fmt::format("Its owner confirmed the key {}…", key.hex().substr(0, 16));
    if (!is_asking_ || !ui.button(promise, {{274, 560}, {732, 56}}, Emphasis::danger)) return;
    const Status kept = context_.visitor.known_servers.remember(visit_.invite().server, key);
    if (kept) {
      context_.destination = visit_.plan();
    } else {
      context_.notice = kept.error().message;
    }
  }

  Context& context_;
  Visit& visit_;
  UiState ui_;
  bool is_asking_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_failure_screen(Context& context, Visit& visit) {
  return std::make_unique<FailureScreen>(context, visit);
}

}  // namespace tutti
