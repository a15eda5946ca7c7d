#pragma once

#include "client/ui/ui.hpp"
#include "protocol/session/client_session.hpp"

namespace tutti {

// How many in the room have voted for that level, or for any.
[[nodiscard]] std::ptrdiff_t votes_for(const RoomState& room,
                                       std::optional<std::string_view> level = {});

// Lets a member vote on the room's next level.
class VoteDialog {
 public:
  // Gives whether it is closed.
  bool run(const Page& page, const MenuEvent& event, ClientSession& session);

 private:
  UiState ui_;
  ListState list_;
};

}  // namespace tutti
