#include "protocol/link/query/query_replies.hpp"

#include <bit>
#include <set>

#include "protocol/link/server_list.hpp"
#include "shared/core/byte_io.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

Bytes reply_of_kind(std::uint8_t kind) { return {0xff, 0xff, 0xff, 0xff, kind}; }

// A zero ends a text, and `printable` leaves none inside it.
void write_query_text(std::string_view text, std::size_t max_bytes, Bytes& out) {
  const std::string cut = printable(text, max_bytes);
  out.insert(out.end(), cut.begin(), cut.end());
  out.push_back(0);
}

std::uint8_t at_most_255(std::size_t count) {
  return static_cast<std::uint8_t>(std::min<std::size_t>(count, UINT8_MAX));
}

// What server lists call the map: the level of the fullest room that anyone may enter.
std::string leading_level(const HubSnapshot& hub, const std::vector<OpenRoom>& open_rooms) {
  if (!open_rooms.empty()) return open_rooms.front().level_title;
  return hub.locked || hub.levels.empty() ? "" : hub.levels.front().title;
}

// A query needs no password, so it names only those whom its sender could go and see. Someone who
// is in no room may be on their way to a locked one.
std::vector<const PlayerSnapshot*> players_in_the_open(const HubSnapshot& hub) {
  if (hub.locked) return {};
  std::set<std::string_view> open_rooms;
  for (const RoomSnapshot& room : hub.rooms) {
    if (room.is_open()) open_rooms.insert(room.summary.name);
  }
  std::vector<const PlayerSnapshot*> listed;
  for (const PlayerSnapshot& present : hub.players) {
    if (present.connected && open_rooms.contains(present.room)) listed.push_back(&present);
  }
  return listed;
}

Bytes info_reply(const HubSnapshot& hub, const ListedServer& listing) {
  constexpr std::uint8_t kQueryProtocol = 17;
  constexpr std::uint8_t kHasGamePort = 0x80;
  Bytes out = reply_of_kind('I');
  out.push_back(kQueryProtocol);
  write_query_text(hub.name, kMaxLabelBytes, out);
  write_query_text(leading_level(hub, listing.open_rooms), kMaxLabelBytes, out);
  write_query_text("tutti", kMaxLabelBytes, out);
  write_query_text("Tutti", kMaxLabelBytes, out);
  write_fixed(std::uint16_t{0}, out);  // No Steam app id.
  out.push_back(at_most_255(listing.players));
  out.push_back(at_most_255(hub.max_players));
  out.push_back(at_most_255(listing.bots));
  out.push_back(hub.hosted ? 'l' : 'd');  // A listen server or a dedicated one,
  out.push_back('l');                     // on Linux.
  out.push_back(hub.locked ? 1 : 0);
  out.push_back(0);  // No VAC.
  write_query_text(program_version(), kMaxLabelBytes, out);
  out.push_back(kHasGamePort);
  write_fixed(listing.address.port, out);
  return out;
}

Bytes players_reply(const HubSnapshot& hub) {
  std::vector<const PlayerSnapshot*> listed = players_in_the_open(hub);
  std::ranges::stable_sort(listed, std::greater{}, &PlayerSnapshot::score);

  Bytes out = reply_of_kind('D');
  const std::size_t count_at = out.size();
  out.push_back(0);
  for (const PlayerSnapshot* present : listed) {
    Bytes row{out[count_at]};
    write_query_text(present->player.name, kMaxNameBytes, row);
    write_fixed(static_cast<std::uint32_t>(present->score), row);
    const auto seconds = static_cast<float>(in_seconds(present->connected_for));
    write_fixed(std::bit_cast<std::uint32_t>(seconds), row);
    if (out.size() + row.size() > kMaxQueryReplyBytes) break;
    append(out, row);
    ++out[count_at];  // No row is under 10 bytes, so this stays below 255.
  }
  return out;
}

Bytes rules_reply(const HubSnapshot& hub, const ListedServer& listing) {
  const auto matches = std::ranges::count_if(
      hub.rooms, [](const RoomSnapshot& room) { return room.match.has_value(); });
  // The counts of the info reply stop at 255; these do not.
  std::vector<std::pair<std::string_view, std::string>> rules{
      {"protocol_version", std::to_string(kProtocolVersion)},
      {"rules_version", std::to_string(kRulesVersion)},
      {"key", listing.key.hex()},
      {"players", std::to_string(listing.players)},
      {"max_players", std::to_string(hub.max_players)},
      {"rooms", std::to_string(hub.rooms.size())},
      {"matches", std::to_string(matches)},
      {"levels", std::to_string(hub.levels.size())},
      {"draining", hub.draining ? "1" : "0"},
      {"motd", hub.message_of_the_day},
      {"bots", std::to_string(listing.bots)},
      {"rooms_to_spare", std::to_string(listing.rooms_to_spare)},
      {"max_upload_bytes", std::to_string(listing.max_upload_bytes)},
      {"password", listing.locked ? "1" : "0"}};
  if (!listing.open_rooms.empty()) {
    const OpenRoom& room = listing.open_rooms.front();
    rules.insert(rules.end(), {{"room", room.name},
                               {"room_mode", room.mode},
                               {"room_players", std::to_string(room.players)},
                               {"room_bots", std::to_string(room.bots)},
                               {"room_capacity", std::to_string(room.capacity)},
                               {"room_playing", room.playing ? "1" : "0"}});
  }
  Bytes out = reply_of_kind('E');
  write_fixed(static_cast<std::uint16_t>(rules.size()), out);
  for (const auto& [name, value] : rules) {
    write_query_text(name, kMaxLabelBytes, out);
    write_query_text(value, kMaxChatBytes, out);
  }
  return out;
}

}  // namespace

QueryReplies query_replies_for(const HubSnapshot& hub, std::uint16_t port,
                               const PublicKey& server_key) {
  const ListedServer listing = listing_of(hub, {"", port}, server_key);
  return {info_reply(hub, listing), players_reply(hub), rules_reply(hub, listing)};
}

}  // namespace tutti
