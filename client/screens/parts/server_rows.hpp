#pragma once

#include "client/reach/server_browser.hpp"
#include "client/ui/ui.hpp"

namespace tutti {

// How the list under Join speaks of servers, their rooms and their communities.

[[nodiscard]] ListRow row_of_server(const FoundServer& server);
[[nodiscard]] ListRow row_of_open_room(const OpenRoom& room);
[[nodiscard]] ListRow row_of_community(const CommunityState& community);

// What a player should know before they join, such as "Needs a password · Unranked".
[[nodiscard]] std::string facts_of_server(const FoundServer& server);

}  // namespace tutti
