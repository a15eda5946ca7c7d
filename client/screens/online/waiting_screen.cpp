#include <fmt/format.h>

#include "client/render/avatar_renderer.hpp"
#include "client/screens/parts/waiting.hpp"
#include "client/screens/screen.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

std::string what_is_awaited(Visit& visit) {
  if (const auto* local = std::get_if<LocalPlan>(&visit.plan()))
    return printable(local->server.level.title);
  if (visit.session().is_knocking()) return "Waiting for the host to let you in…";
  if (visit.session().server()) return "Joining the room…";
  return fmt::format("Connecting to {}…", visit.invite().server.text());
}

class WaitingScreen final : public Screen {
 public:
  WaitingScreen(Context& context, Visit& visit) : context_(context), visit_(visit) {}

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    if (run_waiting_page(ui, what_is_awaited(visit_), frame.now))
      context_.destination = visit_.origin();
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
