#include <fmt/core.h>

#include "protocol/session/server/hub.hpp"
#include "shared/core/text.hpp"

// What an operator sees of the hub, and does to it.
namespace tutti {

void Hub::reconfigure(HubConfig config) {
  assert(!config.levels.empty() && config.max_room_members <= kMaxRoomMembers);
  const Welcome before = welcome_for({});
  context_.config = std::move(config);
  is_config_new_ = may_hold_the_unlisted_ = true;
  open_standing_rooms();

  Welcome welcome = welcome_for({});
  const bool is_news = welcome != before;
  for (auto& [id, peer] : peers_) {
    peer.chat.set_rate(context_.config.chat);
    welcome.you = id;
    if (is_news && peer.is_welcome) send(id, welcome);
  }
}

// Not in the constructor, where the output may not be whole yet.
void Hub::report_faults_of_config() {
  if (!std::exchange(is_config_new_, false)) return;
  const Status sound = check_standing_rooms(context_.config);
  if (!sound) context_.output.note(sound.error().message);
}

void Hub::open_standing_rooms() {
  const HubConfig& config = context_.config;
  std::map<std::string, RoomSettings> standing;
  for (const StandingRoom& room : config.standing_rooms) {
    const std::string name = room_name_from(room.name);
    RoomSettings settings = room.settings;
    if (settings.playlist.empty()) {
      for (const auto& level : config.levels) settings.playlist.push_back(level->summary.name);
    }
    if (!check_options(settings.options)) continue;
    rooms_.try_emplace(name, name, "", Origin{},
                       Playlist::of_what_exists(settings, config, nullptr), context_);
    standing.emplace(name, std::move(settings));
  }
  for (auto& [name, room] : rooms_) {
    const auto found = standing.find(name);
    room.follow_config(found != standing.end() ? std::optional{found->second} : std::nullopt);
  }
}

void Hub::set_draining(bool draining) {
  if (is_winding_down_ || std::exchange(context_.is_draining, draining) == draining) return;
  for (auto& [name, room] : rooms_) {
    room.announce(draining ? "The server is closing: running matches finish, and no new one starts"
                           : "The server stays open after all");
  }
}

void Hub::wind_down() {
  context_.is_draining = is_winding_down_ = true;
  for (const auto& [name, room] : rooms_) {
    if (room.match_number()) context_.output.command(*room.match_number(), EndMatch{true});
  }
}

void Hub::dismiss_all(const std::string& reason, Instant now) {
  while (!peers_.empty()) {
    const PeerId id = peers_.begin()->first;
    refuse(id, RefusalScope::connection, reason);
    context_.output.hang_up(id);
    close(id, now);
  }
}

Result<int> Hub::say(std::string_view text, const std::optional<std::string>& room) {
  const Room* audience = nullptr;
  if (room) {
    const auto found = rooms_.find(room_name_from(*room));
    if (found == rooms_.end()) return Error{fmt::format("there is no room '{}'", printable(*room))};
    audience = &found->second;
  }
  if (trimmed(text).empty()) return Error{"there is nothing to say"};
  if (text.size() > kMaxChatBytes) {
    return Error{fmt::format("the text is {} bytes; the limit is {}", text.size(), kMaxChatBytes)};
  }
  const Bytes line = encode_server_message(ChatLine{.text = printable(text, kMaxChatBytes)});
  int listeners = 0;
  for (const auto& [id, peer] : peers_) {
    if (!peer.is_welcome || (audience != nullptr && peer.room != audience)) continue;
    context_.output.send(id, line);
    ++listeners;
  }
  return listeners;
}

std::vector<PlayerSnapshot> Hub::players(Instant now) const {
  std::vector<PlayerSnapshot> all;
  std::set<PublicKey> in_rooms;
  for (const auto& [name, room] : rooms_) {
    for (const Member& member : room.members()) {
      in_rooms.insert(member.player.key);
      all.push_back({.player = member.player,
                     .address = member.address,
                     .room = name,
                     .score = member.score,
                     .connected = false,
                     .spectator = member.spectator,
                     .playing = member.seated});
    }
  }
  for (const auto& [key, id] : by_key_) {
    if (!in_rooms.contains(key)) all.push_back({.player = peers_.at(id).player});
  }
  for (PlayerSnapshot& present : all) {
    const auto found = by_key_.find(present.player.key);
    if (found == by_key_.end()) continue;
    const Peer& peer = peers_.at(found->second);
    present.address = peer.address.bytes;
    present.connected = true;
    present.connected_for = now - peer.opened_at;
  }
  return all;
}

HubSnapshot Hub::snapshot(Instant now) const {
  const HubConfig& config = context_.config;
  HubSnapshot snapshot{.name = config.name,
                       .message_of_the_day = config.message_of_the_day,
                       .locked = !config.password.empty() || !config.allowed_keys.empty() ||
                                 config.doorkeeper.has_value(),
                       .draining = context_.is_draining,
                       .max_players = config.max_connections,
                       .max_rooms = config.max_rooms,
                       .players = players(now),
                       .counters = context_.counters};
  for (const auto& level : config.levels) snapshot.levels.push_back(level->summary);
  for (const auto& [name, room] : rooms_) {
    if (!room.is_vacant()) snapshot.rooms.push_back(room.snapshot(now));
  }
  return snapshot;
}

}  // namespace tutti
