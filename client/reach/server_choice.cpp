#include "client/reach/server_choice.hpp"

#include "protocol/link/server_list.hpp"
#include "shared/core/lines.hpp"
#include "shared/core/names.hpp"

namespace tutti {
namespace {

bool takes_newcomers(const FoundServer& found) {
  const std::optional<ListedServer>& server = found.details;
  return server && is_compatible(*server) && !server->locked &&
         server->players < server->max_players;
}

const OpenRoom* room_with_space(const ListedServer& server) {
  const auto found = std::ranges::find_if(
      server.open_rooms, [](const OpenRoom& room) { return room.players < room.capacity; });
  return found != server.open_rooms.end() ? &*found : nullptr;
}

auto soundness(const FoundServer& found) {
  constexpr Duration kPlayablePing = std::chrono::milliseconds{300};
  return std::tuple{found.ping.has_value() && *found.ping < kPlayablePing,
                    found.details->ranked || found.is_nearby};
}

// Pings within one step count as equal, so that players in one place choose alike.
std::int64_t nearness(const FoundServer& found) {
  return -(found.ping.value_or(std::chrono::hours{1}) / std::chrono::milliseconds{50});
}

const FoundServer* best_of(std::span<const FoundServer> servers, const auto& will_do,
                           const auto& merit) {
  const FoundServer* best = nullptr;
  for (const FoundServer& found : servers) {
    if (takes_newcomers(found) && will_do(found) &&
        (best == nullptr || merit(found) > merit(*best)))
      best = &found;
  }
  return best;
}

}  // namespace

const FoundServer* server_for_quick_play(std::span<const FoundServer> servers) {
  const auto will_do = [](const FoundServer& found) {
    const ListedServer& server = *found.details;
    return room_with_space(server) != nullptr || (!server.hosted && server.rooms_to_spare > 0);
  };
  return best_of(servers, will_do, [](const FoundServer& found) {
    const OpenRoom* room = room_with_space(*found.details);
    return std::tuple{soundness(found), room != nullptr ? room->players - room->bots : 0,
                      nearness(found),  room != nullptr ? 1 + room->players : 0,
                      found.people(),   found.invite.server.text()};
  });
}

std::string room_for_quick_play(const FoundServer& server) {
  const OpenRoom* room = room_with_space(*server.details);
  return room != nullptr ? room->name : "Quick play";
}

const FoundServer* server_to_host_on(std::span<const FoundServer> servers,
                                     std::size_t upload_bytes) {
  const auto will_do = [&](const FoundServer& found) {
    return !found.community.empty() && found.details->ranked && found.details->rooms_to_spare > 0 &&
           found.details->max_upload_bytes >= upload_bytes;
  };
  return best_of(servers, will_do, [](const FoundServer& found) {
    return std::tuple{soundness(found), found.details->max_upload_bytes > 0, nearness(found),
                      found.details->rooms_to_spare};
  });
}

bool matches_search(const FoundServer& server, std::string_view search) {
  if (search.empty()) return true;
  std::string text = server.name + " " + server.community + " " + server.invite.server.text();
  if (server.details) {
    for (const OpenRoom& room : server.details->open_rooms)
      text += " " + room.name + " " + room.level_title;
  }
  text = case_folded(text);
  const std::string words = case_folded(search);
  for (std::string_view rest = words; !rest.empty();) {
    if (text.find(take_until(' ', rest)) == std::string::npos) return false;
  }
  return true;
}

}  // namespace tutti
