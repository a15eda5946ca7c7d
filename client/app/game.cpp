#include "client/app/game.hpp"

#include <csignal>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Window/Event.hpp>
#include <fmt/core.h>

namespace tutti {
namespace {

using namespace std::chrono_literals;

// A graphics card is paced by its screen, and this only catches a driver that does not wait.
constexpr Duration kShortestFrame = 2ms;
constexpr Duration kShortestSoftwareFrame = time_of(Tick{1});
constexpr Duration kGoodbyePatience = 1s;

Instant clock_now() { return std::chrono::steady_clock::now(); }

// SFML 2.5 puts a new window too low where no window manager places it.
void center_on_desktop(sf::Window& window) {
  const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
  const sf::Vector2i spare =
      sf::Vector2i{sf::Vector2u{desktop.width, desktop.height}} - sf::Vector2i{window.getSize()};
  window.setPosition({std::max(spare.x / 2, 0), std::max(spare.y / 2, 0)});
}

class Game {
 public:
  Game(Graphics& graphics, LevelCache& levels, const GameOptions& options)
      : graphics_(graphics),
        window_({options.size.width, options.size.height}, "Tutti"),
        client_(loop_, options.online, levels),
        flow_(client_.session(), controls_, graphics.shaper.fonts(), options.flow) {
    center_on_desktop(window_);
    window_.setKeyRepeatEnabled(false);
    if (!graphics.batch->is_software()) window_.setVerticalSyncEnabled(true);
    loop_.on_signal({SIGINT, SIGTERM}, [this](int) { is_running_ = false; });
    client_.session().join(options.room);
  }

  ExitStatus run() {
    const Duration shortest =
        graphics_.batch->is_software() ? kShortestSoftwareFrame : kShortestFrame;
    while (is_running_) {
      const Instant started = clock_now();
      run_frame();
      // Waiting in the loop, not in a sleep, gives packets their true time of arrival.
      loop_.run_for(std::max(started + shortest - clock_now(), Duration{}));
    }
    hang_up();
    return status_;
  }

 private:
  void run_frame() {
    // Devices are read just before the ticks run, so that this frame shows the player's move.
    const std::vector<MenuAction> actions = read_events();
    loop_.poll();
    flow_.follow_session(clock_now());
    client_.update();
    flow_.follow_session(clock_now());
    report_outcome();
    {
      Canvas canvas{graphics_, window_};
      flow_.draw(canvas, clock_now());
    }
    window_.display();
    if (std::ranges::all_of(actions, [this](MenuAction action) { return flow_.act(action); }))
      return;
    // Closing the window keeps the avatar for a return; this gives it up.
    client_.session().request(Request::leave_room);
    is_running_ = false;
  }

  std::vector<MenuAction> read_events() {
    std::vector<MenuAction> actions;
    for (sf::Event event{}; window_.pollEvent(event);) {
      if (event.type == sf::Event::Closed) is_running_ = false;
      controls_.handle(event);
      const std::optional<MenuAction> action = menu_action_of(event);
      const bool is_from_key = event.type == sf::Event::KeyPressed;
      if (action && (is_from_key || window_.hasFocus())) actions.push_back(*action);
    }
    return actions;
  }

  void report_outcome() {
    const ClientSession& session = client_.session();
    if (session.failure() && status_ == ExitStatus::fine) status_ = report(*session.failure());
    const LiveMatch* match = session.match();
    if (match == nullptr || match->end() == nullptr || reported_ == match->header().id) return;
    reported_ = match->header().id;
    // What this client computed, not what the server said, so that comparing them means something.
    const Match& own = match->confirmed().match();
    fmt::print("result ticks={} final_hash={} hashes_checked={} desyncs={} corrections={}\n",
               own.tick.index, own.state_hash.hex(), match->hashes_checked(), match->desyncs(),
               match->corrections());
    std::fflush(stdout);
  }

  void hang_up() {
    window_.setVisible(false);
    client_.close();
    const Instant deadline = clock_now() + kGoodbyePatience;
    while (!client_.is_closed() && clock_now() < deadline) loop_.run_for(5ms);
  }

  Graphics& graphics_;
  sf::RenderWindow window_;
  EventLoop loop_;
  OnlineClient client_;
  Controls controls_;
  ScreenFlow flow_;
  std::optional<MatchId> reported_;
  ExitStatus status_ = ExitStatus::fine;
  bool is_running_ = true;
};

}  // namespace

ExitStatus run_game(Graphics& graphics, LevelCache& levels, const GameOptions& options) {
  return Game{graphics, levels, options}.run();
}

}  // namespace tutti
