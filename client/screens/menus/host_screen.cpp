#include <fmt/format.h>

#include "client/screens/screen.hpp"
#include "protocol/link/local_networks.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr Rect kStartHostingBox{{240, 592}, {800, 60}};

// A large choice with a sentence under its name. Gives whether it was pressed.
bool run_audience_card(Ui& ui, std::string_view name, std::string_view sentence, bool is_chosen,
                       const Rect& box) {
  ui.page().fill(box, faded(is_chosen ? kAccent : kWhite, is_chosen ? 0.16F : 0.03F), 14);
  ui.page().write(sentence, {box.corner + Vec2{20, 72}, {box.size.x - 40, 76}},
                  {.size = 18, .color = is_chosen ? kInk : kQuietInk, .wrap = true});
  return ui.button(fmt::format("{}  {}", is_chosen ? "●" : "○", name),
                   {box.corner + Vec2{12, 12}, {box.size.x - 24, 52}},
                   is_chosen ? Emphasis::primary : Emphasis::plain);
}

class HostScreen final : public Screen {
 public:
  explicit HostScreen(Context& context) : context_(context) { ui_.focus.set(kStartHostingBox); }

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    constexpr Rect kAddressBox{{240, 346}, {620, 52}};
    constexpr Rect kPortBox{{876, 346}, {164, 52}};
    constexpr Rect kWhoBox{{240, 418}, {800, 52}};
    constexpr Rect kPasswordBox{{240, 514}, {800, 52}};
    run_audience(ui);
    ui.caption("The address for your invite", kAddressBox);
    bool is_sent =
        ui.text_field(address_, is_for_anywhere_ ? "Your router's" : own_address_, kAddressBox);
    ui.caption("Port", kPortBox);
    is_sent = ui.text_field(port_, "", kPortBox) || is_sent;
    ui.chooser("Who may join", admits_anyone_ == 1 ? "Anyone" : "Those I let in", admits_anyone_,
               {.max = 1, .wraps = true}, kWhoBox);
    ui.caption("Password", kPasswordBox);
    is_sent = ui.text_field(password_, "None", kPasswordBox, Echo::dots) || is_sent;
    if (ui.button("Start hosting", kStartHostingBox, Emphasis::primary) || is_sent) start();
    const std::optional<LoadedLevel>& level = context_.level_to_host;
    const std::string subject = level ? printable(level->title, 60) + ", as " : "as ";
    if (ui.heading("Host a game", subject + context_.visitor.name))
      context_.destination = level ? Place::studio : Place::menu;
  }

 private:
  void run_audience(Ui& ui) {
    constexpr Rect kNearbyBox{{240, 140}, {392, 156}};
    ui.caption("Who will join?", kNearbyBox);
    if (run_audience_card(ui, "People nearby",
                          "Those on your own network see the game under Join a game.",
                          !is_for_anywhere_, kNearbyBox))
      is_for_anywhere_ = false;
    if (run_audience_card(ui, "Friends anywhere",
                          "Your router is asked to open a port. If it will not, a community's "
                          "server can take the room.",
                          is_for_anywhere_, {{648, 140}, {392, 156}}))
      is_for_anywhere_ = true;
  }

  [[nodiscard]] std::optional<PublicKey> doorkeeper() const {
    if (admits_anyone_ == 1) return std::nullopt;
    return context_.visitor.identity.public_key();
  }

  void start() {
    const std::int64_t port = parse_whole(trimmed(port_.text())).value_or(-1);
    const Result<HostPort> address =
        trimmed(address_.text()).empty() ? HostPort{} : HostPort::parse(address_.text());
    if (port < 0 || port > 65535) {
      context_.notice = "A port is a number up to 65535; 0 picks a free one";
    } else if (!address) {
      context_.notice = address.error().message;
    } else {
      context_.destination = HostingPlan{{.data_dir = context_.files.local_server,
                                          .bind = context_.bind,
                                          .port = static_cast<std::uint16_t>(port),
                                          .name = context_.visitor.name + "'s game",
                                          .password = password_.text(),
                                          .doorkeeper = doorkeeper()},
                                         address->host,
                                         context_.level_to_host,
                                         is_for_anywhere_};
    }
  }

  Context& context_;
  UiState ui_;
  std::string own_address_ = own_address(context_.bind).text();
  LineEditor address_{255};
  LineEditor port_{5, std::to_string(kDefaultPort)};
  LineEditor password_{kMaxLabelBytes};
  int admits_anyone_ = 0;
  bool is_for_anywhere_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_host_screen(Context& context) {
  return std::make_unique<HostScreen>(context);
}

}  // namespace tutti
