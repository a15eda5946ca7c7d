#pragma once

#include <span>

#include "protocol/link/invite.hpp"
#include "protocol/session/hub_snapshot.hpp"

namespace tutti {

// What a server says of itself to a list. Behind a password or a door, it names no room or level.
[[nodiscard]] ListedServer listing_of(const HubSnapshot& hub, HostPort address,
                                      const PublicKey& key);

[[nodiscard]] Invite invite_to(const NamedServer& server, std::string room = {});

// Whether this build can play there.
[[nodiscard]] bool is_compatible(const ListedServer& server);

// {"servers": [...]}, as `tuttictl servers` and /api/v1/servers give it.
[[nodiscard]] std::string servers_json(std::span<const ListedServer> servers);

}  // namespace tutti
