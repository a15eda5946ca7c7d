#include "client/reach/code_search.hpp"
#include "client/screens/parts/waiting.hpp"
#include "client/screens/screen.hpp"

namespace tutti {
namespace {

// Shown while the player's communities are asked for the room that a code stands for.
class FindingScreen final : public Screen {
 public:
  FindingScreen(Context& context, CodePlan plan)
      : context_(context),
        plan_(std::move(plan)),
        search_(plan_.code, context.read(context.communities.saved())) {}

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    if (run_waiting_page(ui, "Looking for " + RoomCode::parse(plan_.code)->text() + "…",
                         frame.now)) {
      context_.destination = Place::join;
    } else if (const std::optional<Result<Invite>>& found = search_.poll()) {
      follow(*found);
    }
  }

 private:
  void follow(const Result<Invite>& found) {
    if (!found) {
      context_.failure = found.error();
      context_.destination = Place::join;
      return;
    }
    JoiningPlan joining = plan_.joining;
    joining.invite = *found;
    if (found->key) {
      JoinRoom room = joining.room.value_or(JoinRoom{.password = joining.password});
      room.room = found->room;
      room.create = Create::never;  // A code outlasts its room by a moment.
      joining.room = room;
    }
    context_.destination = joining;
  }

  Context& context_;
  CodePlan plan_;
  CodeSearch search_;
  UiState ui_;
};

}  // namespace

std::unique_ptr<Screen> make_finding_screen(Context& context, CodePlan plan) {
  return std::make_unique<FindingScreen>(context, std::move(plan));
}

}  // namespace tutti
