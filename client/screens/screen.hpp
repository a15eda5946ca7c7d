#pragma once

#include "client/screens/context.hpp"
#include "client/ui/ui.hpp"

namespace tutti {

struct Frame {
  Canvas& canvas;
  Instant now;
  MenuEvent event;
};

class Screen {
 public:
  virtual ~Screen() = default;

  // Covers all of the canvas, and answers the frame's event.
  virtual void run(const Frame& frame) = 0;
};

// One file each.
[[nodiscard]] std::unique_ptr<Screen> make_menu_screen(Context& context);
[[nodiscard]] std::unique_ptr<Screen> make_levels_screen(Context& context);
[[nodiscard]] std::unique_ptr<Screen> make_join_screen(Context& context);
[[nodiscard]] std::unique_ptr<Screen> make_finding_screen(Context& context, CodePlan plan);
[[nodiscard]] std::unique_ptr<Screen> make_host_screen(Context& context);
[[nodiscard]] std::unique_ptr<Screen> make_replays_screen(Context& context);
[[nodiscard]] std::unique_ptr<Screen> make_viewer_screen(Context& context, ReplayToWatch watched);
[[nodiscard]] std::unique_ptr<Screen> make_settings_screen(Context& context);
// These run only while the session is in the state that they show: ScreenFlow sees to that.
[[nodiscard]] std::unique_ptr<Screen> make_waiting_screen(Context& context, Visit& visit);
[[nodiscard]] std::unique_ptr<Screen> make_failure_screen(Context& context, Visit& visit);
[[nodiscard]] std::unique_ptr<Screen> make_rooms_screen(Context& context, Visit& visit);
[[nodiscard]] std::unique_ptr<Screen> make_lobby_screen(Context& context, Visit& visit);
[[nodiscard]] std::unique_ptr<Screen> make_room_setup_screen(Context& context, Visit& visit);
[[nodiscard]] std::unique_ptr<Screen> make_upload_screen(Context& context, Visit& visit);
[[nodiscard]] std::unique_ptr<Screen> make_play_screen(Context& context, Visit& visit);
[[nodiscard]] std::unique_ptr<Screen> make_results_screen(Context& context, Visit& visit);
[[nodiscard]] std::unique_ptr<Screen> make_boards_screen(Context& context, Visit& visit);

}  // namespace tutti
