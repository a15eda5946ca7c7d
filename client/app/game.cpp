#include "client/app/game.hpp"

#include <csignal>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Window/Event.hpp>
#include <fmt/format.h>

#include "client/app/window_input.hpp"
#include "client/input/interruptions.hpp"
#include "client/render/display.hpp"
#include "client/screens/screen_flow.hpp"
#include "shared/system/process_start.hpp"
#include "shared/system/program_log.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

// A graphics card is paced by its screen, and this only catches a driver that does not wait.
constexpr Duration kShortestFrame = 2ms;
constexpr Duration kShortestSoftwareFrame = time_of(Tick{1});
// The session must be advanced often, whatever the settings file says.
constexpr int kMinFrameCap = 30;

// SFML 2.5 puts a new window too low where no window manager places it.
void center_on_desktop(sf::Window& window) {
  const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
  const sf::Vector2i spare =
      sf::Vector2i{sf::Vector2u{desktop.width, desktop.height}} - sf::Vector2i{window.getSize()};
  window.setPosition({std::max(spare.x / 2, 0), std::max(spare.y / 2, 0)});
}

// Scaling never makes it larger than most of the desktop.
sf::VideoMode window_size_for(const WindowOptions& options) {
  const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
  const Vec2 size{static_cast<float>(options.size.width), static_cast<float>(options.size.height)};
  const float room = 0.9F * min_of(static_cast<float>(desktop.width) / size.x,
                                   static_cast<float>(desktop.height) / size.y);
  const Vec2 scaled = size * max_of(min_of(options.scale, room), 1);
  return {static_cast<unsigned>(scaled.x), static_cast<unsigned>(scaled.y)};
}

class Game {
 public:
  Game(Graphics& graphics, Context& context, studio::Studio& studio, const WindowOptions& options)
      : graphics_(graphics),
        context_(context),
        studio_(studio),
        options_(options),
        flow_(context, compositor_) {
    signals_.on_signal({SIGINT, SIGTERM}, [this](int) { is_closing_ = true; });
  }

  ExitStatus run(Destination first) {
    if (const Status granted = flow_.set_out_for(std::move(first)); !granted)
      return report(granted.error());
    do {
      const Instant started = steady_now();
      if (const Status shown = run_frame(); !shown) return report(shown.error());
      flow_.wait_for(std::max(started + shortest_frame() - steady_now(), Duration{}));
    } while (flow_.place() != Place::gone || compositor_.is_busy());
    return flow_.has_failed() ? ExitStatus::failed : ExitStatus::fine;
  }

 private:
  [[nodiscard]] Duration shortest_frame() const {
    const int cap = context_.settings.frame_cap;
    if (cap > 0) return Duration{1s} / std::max(cap, kMinFrameCap);
    return graphics_.batch->is_software() ? kShortestSoftwareFrame : kShortestFrame;
  }

  void follow_settings() {
    const Settings& settings = context_.settings;
    context_.audio.configure({.music_volume = static_cast<float>(settings.music_volume) / 100,
                              .effects_volume = static_cast<float>(settings.effects_volume) / 100,
                              .offset_seconds = settings.audio_offset_ms / 1000.0});
    context_.audio.follow_output();
    if (std::exchange(is_fullscreen_, settings.fullscreen) != settings.fullscreen) {
      interruptions_.reset();
      input_.reset();
      if (settings.fullscreen) {
        window_.create(sf::VideoMode::getDesktopMode(), "Tutti", sf::Style::Fullscreen);
      } else {
        window_.create(window_size_for(options_), "Tutti");
        center_on_desktop(window_);
      }
      show_program_icon(window_.getSystemHandle());
      waits_for_screen_.reset();
      input_.emplace(window_, context_);
      interruptions_.emplace(window_.getSystemHandle(), [this] { flow_.update(steady_now()); });
    }
    context_.controls.bind(settings.keys, settings.buttons);
    const bool waits = settings.frame_cap == 0;
    if (std::exchange(waits_for_screen_, waits) != waits && !graphics_.batch->is_software()) {
      window_.setVerticalSyncEnabled(waits);
    }
  }

  void read_events() {
    for (const sf::Event& event : input_->read()) {
      if (event.type == sf::Event::Closed && studio_.may_quit()) is_closing_ = true;
      studio_.handle(event);
    }
  }

  void log_changes() {
    const std::string shown = flow_.description();
    if (std::exchange(logged_screen_, shown) != shown) log_line("screen " + shown);
    if (context_.notice && std::exchange(logged_notice_, *context_.notice) != *context_.notice)
      log_line("notice: " + logged_notice_);
  }

  void report_screen() {
    const std::string shown = flow_.description();
    const std::string invitation = flow_.invitation();
    if (std::exchange(reported_invitation_, invitation) != invitation && !invitation.empty())
      fmt::print("invite {}\n", invitation);
    if (std::exchange(reported_, shown) != shown) fmt::print("screen {}\n", shown);
    std::fflush(stdout);
  }

  Status run_frame() {
    follow_settings();
    // Devices are read just before the ticks run, so that this frame shows the player's move.
    read_events();
    signals_.poll();
    if (is_closing_) context_.destination = Place::gone;
    flow_.update(steady_now());
    interruptions_->set_steering(flow_.description() == "play" && window_.hasFocus());
    log_changes();

    const Result<sf::RenderTarget*> target = compositor_.target_for(window_);
    if (!target) return target.error();
    const Instant now = steady_now();
    const auto elapsed = static_cast<float>(in_seconds(now - std::exchange(drawn_at_, now)));
    {
      Canvas canvas{graphics_, **target};
      flow_.run({canvas, now, input_->take_menu_event(elapsed)});
    }
    compositor_.present(window_, now);
    window_.display();
    if (options_.reports_screens && !compositor_.is_busy()) report_screen();
    return Ok{};
  }

  Graphics& graphics_;
  Context& context_;
  studio::Studio& studio_;
  WindowOptions options_;
  std::string logged_screen_;
  std::string logged_notice_;
  std::string reported_;
  std::string reported_invitation_;
  sf::RenderWindow window_;
  std::optional<bool> is_fullscreen_;  // Unset until there is a window.
  std::optional<bool> waits_for_screen_;
  std::optional<WindowInput> input_;
  std::optional<Interruptions> interruptions_;
  EventLoop signals_;
  Compositor compositor_;
  ScreenFlow flow_;
  Instant drawn_at_ = steady_now();
  bool is_closing_ = false;
};

}  // namespace

ExitStatus run_game(Graphics& graphics, Context& context, studio::Studio& studio, Destination first,
                    const WindowOptions& options) {
  survive_broken_pipes();  // libminiupnpc writes to a router that may have hung up.
  return Game{graphics, context, studio, options}.run(std::move(first));
}

}  // namespace tutti
