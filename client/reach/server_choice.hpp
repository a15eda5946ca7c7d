#pragma once

#include <span>

#include "client/reach/server_browser.hpp"

namespace tutti {

// Each of these gives null if no server will do. They prefer one that has answered a ping soon, and
// then one whose word can be taken: one that its community trusts, or that is nearby.

// Where the most people are in a room that has space.
[[nodiscard]] const FoundServer* server_for_quick_play(std::span<const FoundServer> servers);
// The room to join there, or to open. Those who find nobody all choose the same, and so meet.
[[nodiscard]] std::string room_for_quick_play(const FoundServer& server);

// A server on which to open a room. It gets the room's level and password, so its community must
// trust it. `upload_bytes` is 0 if no level needs uploading.
[[nodiscard]] const FoundServer* server_to_host_on(std::span<const FoundServer> servers,
                                                   std::size_t upload_bytes);

// Whether each word of `search` is in its name, its community's, its address or an open room's name
// or level, in any case.
[[nodiscard]] bool matches_search(const FoundServer& server, std::string_view search);

}  // namespace tutti
