#include "client/screens/screen.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxInviteBytes = 1024;

class JoinScreen final : public Screen {
 public:
  explicit JoinScreen(Context& context)
      : context_(context), address_(kMaxInviteBytes, context.memory.address) {}

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    constexpr Rect kAddressBox{{240, 160}, {660, 52}};
    constexpr Rect kPasswordBox{{240, 262}, {500, 52}};
    ui.caption("Invite or address", kAddressBox);
    bool is_sent = ui.text_field(address_, "tutti://… or example.org", kAddressBox);
    if (ui.button("Paste", {{916, 160}, {124, 52}})) address_.set(trimmed(clipboard_text()));
    ui.caption("Password, if there is one", kPasswordBox);
    is_sent = ui.text_field(password_, "None", kPasswordBox, Echo::dots) || is_sent;
    if (ui.button("Join", {{756, 262}, {284, 52}}, Emphasis::primary) || is_sent) join_typed();
    run_remembered(ui);
    if (ui.heading("Join a game", "as " + context_.visitor.name))
      context_.destination = Place::menu;
  }

 private:
  void join(const Invite& invite) {
    JoiningPlan plan{invite, password_.text()};
    if (!invite.room.empty()) plan.room = {.room = invite.room, .password = password_.text()};
    context_.destination = plan;
  }

  void join_typed() {
    context_.memory.address = address_.text();
    const Result<Invite> invite = Invite::parse(address_.text());
    if (invite) return join(*invite);
    context_.notice = address_.text().empty() ? "Paste an invite, or type a server's address"
                                              : invite.error().message;
  }

  void run_remembered(Ui& ui) {
    constexpr Rect kBox{{240, 376}, {800, 288}};
    const std::vector<Invite>& servers = context_.settings.servers;
    const auto row = [&](std::size_t i) {
      return ListRow{servers[i].server.text(), printable(servers[i].room)};
    };
    ui.caption("Where you have played", kBox);
    if (ui.list(list_, {servers.size(), row, "Servers that you join are remembered here"}, kBox))
      join(servers[list_.selected]);
  }

  Context& context_;
  UiState ui_;
  LineEditor address_;
  LineEditor password_{kMaxLabelBytes};
  ListState list_;
};

}  // namespace

std::unique_ptr<Screen> make_join_screen(Context& context) {
  return std::make_unique<JoinScreen>(context);
}

}  // namespace tutti
