#include <fmt/format.h>

#include "client/render/avatar_renderer.hpp"
#include "client/screens/screen.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

void draw_hopping_avatars(Page& page, Instant now) {
  for (std::uint16_t index = 0; index < 4; ++index) {
    const double phase = in_seconds(now.time_since_epoch()) * 5 - index * 0.7;
    const float hop = max_of(0, static_cast<float>(std::sin(phase)));
    const Vec2 center{586 + 36 * static_cast<float>(index), 300 - 18 * hop};
    page.fill(Rect::around(center, {22, 22}), color_of(Slot{index}), 5);
  }
}

std::string what_is_awaited(Visit& visit) {
  if (const auto* local = std::get_if<LocalServerOptions>(&visit.plan()))
    return printable(local->level.title);
  if (visit.session().is_knocking()) return "Waiting for the host to let you in…";
  if (visit.session().server()) return "Joining the room…";
  return fmt::format("Connecting to {}…", visit.invite().server.text());
}

class WaitingScreen final : public Screen {
 public:
  WaitingScreen(Context& context, Visit& visit) : context_(context), visit_(visit) {}

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    draw_hopping_avatars(ui.page(), frame.now);
    ui.page().write(what_is_awaited(visit_), {{140, 340}, {1000, 60}},
                    {28, kInk, HorizontalAlign::center});
    // A second press of the key that led here must not undo the first.
    ui.take(MenuAction::confirm);
    ui.take(MenuAction::select);
    if (ui.heading("")) context_.destination = visit_.origin();
  }

 private:
  Context& context_;
  Visit& visit_;
  UiState ui_;
};

}  // namespace

std::unique_ptr<Screen> make_waiting_screen(Context& context, Visit& visit) {
  return std::make_unique<WaitingScreen>(context, visit);
}

}  // namespace tutti
