#pragma once

#include "client/screens/parts/door_dialog.hpp"
#include "client/screens/parts/strike_dialog.hpp"
#include "client/screens/screen.hpp"
#include "client/screens/state/match_reporter.hpp"
#include "client/screens/state/room_news.hpp"
#include "client/ui/compositor.hpp"

// The game's screens, one file each, in menus/ and online/.
//
// A Screen draws itself and names the next Destination in the Context. ScreenFlow goes there, or to
// wherever the session on a server has moved. parts/ and state/ hold what several screens share.
namespace tutti {

// How the picture changes between two places, under the player's settings.
[[nodiscard]] Transition transition_between(Place from, Place to, const Settings& settings);

// Shows the screen that the player's choices and the session's state call for.
class ScreenFlow {
 public:
  ScreenFlow(Context& context, Compositor& compositor);

  // Later destinations come through the context.
  Status set_out_for(Destination destination);
  // Call it once a frame.
  void update(Instant now);
  void run(const Frame& frame);
  // Passes the time between two frames. Packets that arrive meanwhile get their true time.
  void wait_for(Duration time);

  // Names the screen, and what is open on it or true of it, such as "lobby members=2".
  [[nodiscard]] std::string description() const;
  // Such as "tutti://… code=KQ7-M2X". It is empty unless the player is in a room with others.
  [[nodiscard]] std::string invitation() const;
  [[nodiscard]] Place place() const { return shown_.first; }
  // Whether the latest server that the player tried could not be reached, or was lost.
  [[nodiscard]] bool has_failed() const { return has_failed_; }

 private:
  using Spot = std::pair<Place, MatchId>;

  void go_to(Place place);
  void end_visit();
  void update_visit();
  void learn_community();
  void fail(const Error& why);
  void follow_session();
  [[nodiscard]] Spot wanted_spot() const;
  [[nodiscard]] std::unique_ptr<Screen> make_screen(Place place);
  void save_settings();

  Context& context_;
  Compositor& compositor_;
  LevelCache level_cache_;
  MatchReporter reporter_;
  Settings saved_settings_;
  std::optional<Settings> unsaved_settings_;  // The player was told that these were not saved.
  std::unique_ptr<Visit> visit_;
  std::optional<ReplayToWatch> watched_;
  std::optional<CodePlan> sought_;
  std::unique_ptr<Screen> screen_;  // After the visit, which it may refer to.
  DoorDialog door_;
  StrikeDialog strikes_;
  RoomNews news_;

  Place chosen_ = Place::menu;
  Spot shown_{Place::gone, {}};
  std::optional<MatchId> dismissed_;  // The latest match that the player is done with.
  bool has_remembered_server_ = false;
  bool has_met_community_ = false;
  bool has_failed_ = false;
  std::string notice_;
  Instant notice_until_;
};

}  // namespace tutti
