#pragma once

#include "client/reach/server_browser.hpp"
#include "client/screens/context.hpp"
#include "client/ui/ui.hpp"

namespace tutti {

// One sentence on who can reach a game that the player hosts, and its colour.
[[nodiscard]] std::pair<std::string, Color> reach_in_words(const Visit& visit);

// Whether the player hosts for friends anywhere, and those have no way in.
[[nodiscard]] bool is_out_of_reach(const Visit& visit);

// Says why friends cannot get in, and offers to open the room on a community's server instead.
class ReachDialog {
 public:
  // `visit` must be out of reach.
  ReachDialog(Context& context, Visit& visit);

  // Gives whether it is done.
  bool run(const Page& page, const MenuEvent& event);

 private:
  [[nodiscard]] RoomSettings settings() const;
  [[nodiscard]] std::size_t upload_bytes() const;
  [[nodiscard]] std::string remaining_ways(const Findings& findings) const;
  void open_room_on(const FoundServer& server);

  Context& context_;
  Visit& visit_;
  std::string why_;
  ServerBrowser browser_;
  UiState ui_;
  bool had_offer_ = false;
};

}  // namespace tutti
