#include <fmt/format.h>

#include "client/screens/screen.hpp"
#include "protocol/link/own_address.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr Rect kStartHostingBox{{240, 560}, {800, 60}};

class HostScreen final : public Screen {
 public:
  explicit HostScreen(Context& context)
      : context_(context), address_(255, context.bind ? context.bind->text() : own_address()) {
    ui_.focus.set(kStartHostingBox);
  }

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    constexpr Rect kAddressBox{{240, 170}, {620, 52}};
    constexpr Rect kPortBox{{876, 170}, {164, 52}};
    constexpr Rect kWhoBox{{240, 360}, {800, 52}};
    constexpr Rect kPasswordBox{{240, 470}, {800, 52}};
    ui.caption("The address at which friends reach you", kAddressBox);
    bool is_sent = ui.text_field(address_, "", kAddressBox);
    ui.caption("Port", kPortBox);
    is_sent = ui.text_field(port_, "", kPortBox) || is_sent;
    ui.page().write(
        fmt::format(
            "Friends on your own network need nothing more. For friends elsewhere, give your "
            "public "
            "address here, and have your router forward port {} (TCP and UDP) to this machine.",
            port_.text()),
        {{244, 236}, {792, 100}}, {.size = 20, .color = kQuietInk, .wrap = true});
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
  [[nodiscard]] std::optional<PublicKey> doorkeeper() const {
    if (admits_anyone_ == 1) return std::nullopt;
    return context_.visitor.identity.public_key();
  }

  void start() {
    const std::int64_t port = parse_whole(trimmed(port_.text())).value_or(-1);
    const Result<HostPort> address = HostPort::parse(trimmed(address_.text()));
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
                                         context_.level_to_host};
    }
  }

  Context& context_;
  UiState ui_;
  LineEditor address_;
  LineEditor port_{5, std::to_string(kDefaultPort)};
  LineEditor password_{kMaxLabelBytes};
  int admits_anyone_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_host_screen(Context& context) {
  return std::make_unique<HostScreen>(context);
}

}  // namespace tutti
