#include "protocol/link/server_list.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "shared/core/text.hpp"
#include "shared/core/version.hpp"

namespace tutti {
namespace {

std::vector<OpenRoom> fullest_open_rooms(const HubSnapshot& hub) {
  std::vector<const RoomSnapshot*> open;
  for (const RoomSnapshot& room : hub.rooms) {
    if (room.is_open()) open.push_back(&room);
  }
  // A full room is of no use to whoever reads the list, so it comes last.
  std::ranges::stable_sort(open, std::greater{}, [](const RoomSnapshot* room) {
    const RoomSummary& summary = room->summary;
    return std::tuple{summary.members < summary.capacity, summary.members - room->bots,
                      summary.members};
  });
  open.resize(std::min(open.size(), kMaxOpenRoomsShown));

  std::vector<OpenRoom> shown;
  for (const RoomSnapshot* room : open) {
    const RoomSummary& summary = room->summary;
    shown.push_back({summary.name, printable(room->level.title, kMaxShownTitleBytes),
                     std::string{mode_name(summary.mode)}, summary.members, room->bots,
                     summary.capacity, summary.playing});
  }
  return shown;
}

nlohmann::ordered_json listed_server_json(const ListedServer& server) {
  auto rooms = nlohmann::ordered_json::array();
  for (const OpenRoom& room : server.open_rooms) {
    rooms.push_back({{"name", room.name},
                     {"invite", invite_to(server, room.name).text()},
                     {"level_title", room.level_title},
                     {"mode", room.mode},
                     {"players", room.players},
                     {"bots", room.bots},
                     {"capacity", room.capacity},
                     {"playing", room.playing}});
  }
  return {{"name", server.name},
          {"invite", invite_to(server).text()},
          {"players", server.players},
          {"bots", server.bots},
          {"max_players", server.max_players},
          {"rooms", server.rooms},
          {"open_rooms", std::move(rooms)},
          {"levels", server.levels},
          {"address", server.address.text()},
          {"key", server.key.hex()},
          {"version", server.version},
          {"protocol_version", server.protocol_version},
          {"rules_version", server.rules_version},
          {"max_upload_bytes", server.max_upload_bytes},
          {"has_password", server.locked},
          {"ranked", server.ranked}};
}

}  // namespace

ListedServer listing_of(const HubSnapshot& hub, HostPort address, const PublicKey& key) {
  ListedServer server{{hub.name, std::move(address), key}};
  server.version = program_version();
  server.protocol_version = kProtocolVersion;
  server.rules_version = kRulesVersion;
  for (const PlayerSnapshot& present : hub.players) {
    server.players += present.connected ? 1 : 0;
    server.bots += present.connected && present.player.bot ? 1 : 0;
  }
  server.max_players = static_cast<int>(hub.max_players);
  server.rooms = static_cast<int>(hub.rooms.size());
  const auto standing = std::ranges::count_if(
      hub.rooms, [](const RoomSnapshot& room) { return room.summary.standing; });
  server.rooms_to_spare = std::max(static_cast<int>(hub.max_rooms + standing) - server.rooms, 0);
  server.max_upload_bytes = static_cast<std::uint32_t>(hub.max_upload_bytes);
  server.locked = hub.has_password;
  server.hosted = hub.hosted;
  if (hub.locked) return server;

  server.open_rooms = fullest_open_rooms(hub);
  for (const LevelSummary& level : hub.levels) {
    if (server.levels.size() < kMaxListedLevels) server.levels.push_back(level.name);
  }
  return server;
}

Invite invite_to(const NamedServer& server, std::string room) {
  return {server.address, std::move(room), server.key};
}

bool is_compatible(const ListedServer& server) {
  return server.protocol_version == kProtocolVersion && server.rules_version == kRulesVersion;
}

std::string servers_json(std::span<const ListedServer> servers) {
  auto all = nlohmann::ordered_json::array();
  for (const ListedServer& server : servers) all.push_back(listed_server_json(server));
  return nlohmann::ordered_json{{"servers", std::move(all)}}.dump() + '\n';
}

}  // namespace tutti
